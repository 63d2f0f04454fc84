package hlsl

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// call calls a function of the shader, or an intrinsic.
func (p *parser) call(pos source.Pos, name string, args []*ast.Node) *ast.Node {
	overloads := p.lookupFunctions(name)
	in := lookupIntrinsic(strings.TrimPrefix(name, "::"))
	switch {
	case overloads == nil && in == nil:
		return p.unknownFunction(pos, name)
	case ast.AnyInvalid(args...):
		return p.b.Invalid(pos)
	case in != nil:
		p.weigh(pos, len(overloads)*len(args))
		if best, _ := resolve(overloads, args); best == nil || !best.hides(in, args) {
			return p.callIntrinsic(pos, in, args)
		}
	}
	f := p.pick(pos, overloads, args)
	switch {
	case f == nil:
		return p.b.Invalid(pos)
	case !f.ImplicitThis:
		return p.callFunction(pos, f, nil, args)
	case p.fn == nil || !p.fn.ImplicitThis || p.fn.owner != f.owner:
		return p.errorf(pos, "the method '%s' needs an object, as in object.%s()", name, f.result.name)
	}
	return p.callFunction(pos, f, p.b.Symbol(source.NoPos, p.fn.Params[0]), args)
}

func (p *parser) unknownFunction(pos source.Pos, name string) *ast.Node {
	if why := unsupportedIntrinsic(name); why != "" {
		return p.errorf(pos, "'%s' is not supported: %s", name, why)
	}
	if d := p.diags.Errorf(pos, "there is no function '%s'", name); !p.diags.Suggest(d, name, maps.Keys(p.functions)) {
		p.diags.Suggest(d, name, intrinsicNames)
	}
	return p.b.Invalid(pos)
}

func argumentTypes(args []*ast.Node) string {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = TypeName(arg.Type)
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// pick returns the best overload, or reports why there is none.
func (p *parser) pick(pos source.Pos, overloads []*function, args []*ast.Node) *function {
	const maxNotes = 8
	p.weigh(pos, len(overloads)*len(args))
	best, rival := resolve(overloads, args)
	problem := "no '%s' takes %s"
	switch {
	case rival != nil:
		problem, overloads = "more than one '%s' suits %s; cast the arguments", []*function{best, rival}
	case best != nil:
		return best
	}
	d := p.diags.Errorf(pos, problem, overloads[0].result.name, argumentTypes(args))
	for _, f := range overloads[:min(len(overloads), maxNotes)] {
		d.Notef(f.Pos, "there is %s", f.signature())
	}
	if best == nil && slices.ContainsFunc(args, func(arg *ast.Node) bool { return isBuffer(arg.Type) }) {
		d.Notef(source.NoPos, "a buffer must agree with its parameter in kind, matrix order and globallycoherent")
	}
	return nil
}

// callMethod returns object.name(args).
func (p *parser) callMethod(pos source.Pos, object *ast.Node, name string, args []*ast.Node) *ast.Node {
	t := object.Type
	var n *ast.Node
	switch {
	case object.IsInvalid() || ast.AnyInvalid(args...):
		return p.b.Invalid(pos)
	case isTexture(t):
		n = p.callTextureMethod(pos, object, name, args)
	case isBuffer(t):
		n = p.callBufferMethod(pos, object, name, args)
	case object.Op == ast.OpSymbol && p.streams[object.Var]:
		n = p.callStreamMethod(pos, object, name, args)
	case t.Kind == types.Struct && t.IsRecord():
		n = p.callStructMethod(pos, object, name, args)
	}
	if n == nil {
		return p.errorf(pos, "%s has no method '%s' that takes %s", p.objectName(object), name, argumentTypes(args))
	}
	return n
}

func (p *parser) callStructMethod(pos source.Pos, object *ast.Node, name string, args []*ast.Node) *ast.Node {
	r := p.records[object.Type.Record]
	overloads := p.functions[r.namespace+name]
	for base := r.base; overloads == nil && base != nil; base = base.base {
		if p.functions[base.namespace+name] != nil {
			return p.errorf(pos, "calling the inherited method '%s' is not supported", name)
		}
	}
	if overloads == nil {
		return nil
	}
	switch f := p.pick(pos, overloads, args); {
	case f == nil:
		return p.b.Invalid(pos)
	case f.ImplicitThis && f.owner == r:
		return p.callFunction(pos, f, object, args)
	case f.ImplicitThis:
		return nil
	default:
		return p.callFunction(pos, f, nil, args)
	}
}

// A transfer is the code around a call that passes arguments through temporaries.
type transfer struct{ before, after steps }

// callFunction calls f, which accepts args, on the object of a method.
func (p *parser) callFunction(pos source.Pos, f *function, object *ast.Node, args []*ast.Node) *ast.Node {
	var t transfer
	p.b.Made += len(f.params) - len(args) // calls share the nodes of default arguments
	passesBuffer, unsettled := false, p.unsettled(args)
	if object != nil && slices.ContainsFunc(args, mayHaveEffect) {
		object = p.pin(&t.before, object)
	}
	for i := range f.params {
		if i < unsettled && (f.params[i].isWritten() || f.params[i].typ.Kind == types.Block) {
			args[i] = p.pin(&t.before, args[i])
		} else if i < unsettled {
			args[i] = p.settle(&t.before, args[i])
		}
		switch param := &f.params[i]; {
		case i >= len(args):
			args = append(args, param.fallback)
		case param.typ.Kind == types.Block:
			passesBuffer = true
		case param.isWritten():
			args[i] = p.outArgument(&t, pos, args[i], param.typ, param.isRead())
		default:
			args[i] = p.convert(args[i], param.typ, param.v.Qual)
		}
	}
	if object != nil {
		args = slices.Insert(args, 0, p.objectArgument(&t, pos, object, f))
	}
	if ast.AnyInvalid(args...) {
		return p.b.Invalid(pos)
	}
	call := p.b.Call(pos, p.unit, p.caller(), f.Func, args...)
	if passesBuffer {
		p.bufferCalls = append(p.bufferCalls, call)
	}
	return p.complete(&t, pos, call)
}

// outArgument returns what to pass for a parameter of type to that the callee writes.
func (p *parser) outArgument(t *transfer, pos source.Pos, arg *ast.Node, to *types.Type, isRead bool) *ast.Node {
	if !p.checkWritable(arg.Pos, arg) {
		return p.b.Invalid(pos)
	}
	if types.Identical(arg.Type, to) && !isTexel(arg) && p.scattered[arg] == nil {
		return arg
	}
	temporary := p.temporary(pos, "tempArg", to)
	arg = p.pin(&t.before, arg)
	if isRead {
		if isTexel(arg) && !isRepeatable(arg) {
			return p.errorf(arg.Pos, "this texel is read and written by the call; put its coordinate in a variable")
		}
		arg = p.shareTarget(&t.before, arg)
		p.add(&t.before, p.move(pos, temporary, arg))
	}
	p.add(&t.after, p.assign(pos, ast.OpAssign, arg, temporary))
	return temporary
}

// objectArgument returns what the method f takes by reference: the object, or a local copy.
func (p *parser) objectArgument(t *transfer, pos source.Pos, object *ast.Node, f *function) *ast.Node {
	to := f.Params[0].Type
	if object.Op == ast.OpSymbol && object.Type == to {
		switch object.Qual.Storage {
		case types.Temp, types.ParamIn, types.ParamOut, types.ParamInOut:
			return object
		}
	}
	temporary := p.temporary(pos, "tempThis", to)
	if p.whyReadOnly(object) == "" && p.mayChangeObject(f.Func) {
		if object.Type == to && p.needsOriginal(object, f) {
			return object
		}
		object = p.shareTarget(&t.before, p.pin(&t.before, object))
		p.add(&t.after, p.move(pos, object, temporary))
	}
	p.add(&t.before, p.move(pos, temporary, object))
	return temporary
}

// needsOriginal reports whether copying an object back could undo what other invocations, other
// functions or out arguments wrote to it. Legalization inlines a method that gets the original.
func (p *parser) needsOriginal(object *ast.Node, f *function) bool {
	storage := object.Root().Qual.Storage
	hasOut := slices.ContainsFunc(f.params, func(param parameter) bool { return param.isWritten() })
	return !p.opts.Unlegalized && !isTexel(object) && (storage == types.Shared || storage == types.Global || hasOut && storage != types.Buffer)
}

// mayChangeObject reports whether a method may write to its object. Copying an
// unchanged one back would race with the invocations that share it.
func (p *parser) mayChangeObject(f *ast.Func) bool {
	if changes, known := p.changesObject[f]; known {
		return changes
	}
	put(&p.changesObject, f, true) // which ends a recursion
	changes := f.Definition == nil || f.Definition.Args[0] == nil
	isThis := func(n *ast.Node) bool { return n.Root().Var == f.Params[0] }
	ast.Inspect(f.Definition, func(n *ast.Node) bool {
		switch {
		case n.Op == ast.OpCall:
			for i, arg := range n.Args {
				changes = changes || isThis(arg) &&
					(n.Func.Params[i].Qual.Storage.IsWrittenParam() || i == 0 && n.Func.ImplicitThis && p.mayChangeObject(n.Func))
			}
		case n.Op == ast.OpModf || n.Op == ast.OpFrexp:
			changes = changes || isThis(n.Args[1])
		case n.Op.IsAssignment() || n.Op.IsIncrement():
			changes = changes || isThis(n.Args[0])
		}
		return !changes
	})
	p.changesObject[f] = changes
	return changes
}

// complete surrounds a call with its transfers.
func (p *parser) complete(t *transfer, pos source.Pos, call *ast.Node) *ast.Node {
	if len(t.before)+len(t.after) == 0 {
		return call
	}
	s := t.before
	if call.Type.Kind == types.Void {
		s = append(append(s, call), t.after...)
	} else {
		result := p.save(&s, pos, "tempReturn", call)
		s = append(append(s, t.after...), result)
	}
	return p.b.Node(ast.OpComma, pos, call.Type, s...)
}
