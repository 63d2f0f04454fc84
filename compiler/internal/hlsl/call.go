package hlsl

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// call calls a function of the shader, or an intrinsic.
func (p *program) call(name *syntax.Name, args []*ast.Node) *ast.Node {
	pos, set := name.Start(), p.lookupFunctions(name)
	if name.Outer == nil && !name.Global && (set.isEmpty() || p.fn == nil || p.fn.owner == nil) {
		p.addNeighbours(&set, name.Text, args)
	}
	in := lookupIntrinsic(name.String())
	switch {
	case set.isEmpty() && in == nil:
		return p.unknownFunction(pos, name.String())
	case ast.AnyInvalid(args...):
		return p.b.Invalid(pos)
	}
	overloads := p.candidates(set, name, args)
	if in != nil {
		p.weigh(pos, len(overloads)*len(args))
		if best, _ := p.resolve(overloads, args); best == nil || !best.hides(in, args) {
			return p.callIntrinsic(pos, in, name.Args, args)
		}
	}
	return p.callChosen(name, set, overloads, args)
}

// addNeighbours adds the functions of a name from the namespaces of the arguments' structs, as C++ does.
func (p *program) addNeighbours(set *overloadSet, name string, args []*ast.Node) {
	for _, arg := range args {
		if r := p.recordOf(arg.Type); r != nil && r.space != nil {
			ns := r.space.outer
			for ns.record != nil || ns.key != ns.prefix {
				ns = ns.outer
			}
			if ns != &p.global {
				set.add(p.functions[ns.key+name])
			}
		}
	}
}

// callChosen calls the best of the overloads. A method gets the object of the one that calls it.
func (p *program) callChosen(name *syntax.Name, set overloadSet, overloads []*function, args []*ast.Node) *ast.Node {
	pos, f := name.Start(), p.pick(name, set, overloads, args)
	switch {
	case f == nil:
		return p.b.Invalid(pos)
	case !f.ImplicitThis:
		return p.callFunction(pos, f, nil, args)
	case p.fn == nil || !p.fn.ImplicitThis || !p.derivesFrom(p.fn.owner, f.owner):
		return p.errorf(pos, "the method '%s' needs an object, as in object.%s()", name, f.result.name)
	}
	return p.callFunction(pos, f, p.b.Symbol(source.NoPos, p.fn.Params[0]), args)
}

// candidates returns the functions of a set, with the instance of each template that the arguments call for.
func (p *program) candidates(set overloadSet, name *syntax.Name, args []*ast.Node) []*function {
	overloads := slices.Clip(set.functions)
	if name.HasArgs {
		overloads = nil
	}
	if set.templates == nil {
		return overloads
	}
	given := make([]argument, len(args))
	for i, arg := range args {
		given[i].declared = p.declaredAs(arg)
		given[i].flavor = flavorOf(arg)
	}
	for _, t := range set.templates {
		if f := p.functionInstance(t, name, given); f != nil {
			overloads = append(overloads, f)
		}
	}
	return overloads
}

func (p *program) unknownFunction(pos source.Pos, name string) *ast.Node {
	if why := unsupportedIntrinsic(name); why != "" {
		return p.errorf(pos, "'%s' is not supported: %s", name, why)
	}
	if d := p.report(pos, "there is no function '%s'", name); !p.diags.Suggest(d, name, maps.Keys(p.functions)) {
		p.diags.Suggest(d, name, maps.Keys(intrinsicsByName()))
	}
	return p.b.Invalid(pos)
}

func (p *program) argumentTypes(args []*ast.Node) string {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = p.nameOf(arg.Type, flavorOf(arg))
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// pick returns the best of the overloads that come from a set, or reports why there is none.
func (p *program) pick(name *syntax.Name, set overloadSet, overloads []*function, args []*ast.Node) *function {
	const maxNotes = 8
	pos := name.Start()
	p.weigh(pos, len(overloads)*len(args))
	best, rival := p.resolve(overloads, args)
	problem := "no '%s' takes %s"
	switch {
	case rival != nil:
		problem, overloads, set.templates = "more than one '%s' suits %s; cast the arguments", []*function{best, rival}, nil
	case best != nil:
		return best
	}
	d := p.report(pos, problem, name.Text, p.argumentTypes(args))
	for _, f := range overloads[:min(len(overloads), maxNotes)] {
		d.Notef(f.Pos, "there is %s", p.signature(f))
	}
	for _, t := range set.templates[:min(len(set.templates), maxNotes)] {
		if !slices.ContainsFunc(overloads, func(f *function) bool { return f.origin == t }) {
			d.Notef(t.declarator().Pos, "this template has no arguments that suit; give them in angle brackets, or cast the values to one type")
		}
	}
	if best == nil && slices.ContainsFunc(args, func(arg *ast.Node) bool { return isBuffer(arg.Type) }) {
		d.Notef(source.NoPos, "a buffer must agree with its parameter in kind, matrix order and globallycoherent")
	}
	return nil
}

// A transfer is the code around a call that passes arguments through temporaries.
type transfer struct{ before, after steps }

// callFunction calls f, which accepts args, on the object of a method.
func (p *program) callFunction(pos source.Pos, f *function, object *ast.Node, args []*ast.Node) *ast.Node {
	if p.require(f, pos); f.result.requirements != nil {
		p.whenReached(func() { p.requireOfSpirv(f.result.requirements) })
	}
	if f.Instruction != nil {
		return flavored(p.callInstruction(pos, f, args), f.result.flavor)
	}
	var t transfer
	p.b.Made += len(f.params) - len(args) // calls share the nodes of default arguments
	passesBuffer, unsettled := false, p.unsettled(args)
	if object != nil && slices.ContainsFunc(args, mayHaveEffect) {
		object = p.pin(&t.before, object)
	}
	for i := range f.params {
		if i < unsettled && (f.params[i].isWritten() || f.params[i].isShared()) {
			args[i] = p.pin(&t.before, args[i])
		} else if i < unsettled {
			args[i] = p.settle(&t.before, args[i])
		}
		switch param := &f.params[i]; {
		case i >= len(args):
			args = append(args, param.fallback)
		case param.isShared():
			args[i], passesBuffer = p.convert(args[i], param.typ, param.v.Qual), true
			if param.role.hasCounter() { // whose index is then needed again
				args[i] = p.shareTarget(&t.before, args[i])
			}
		case param.isWritten() && p.isBaseOf(param.typ, args[i].Type):
			args[i] = p.outArgument(&t, pos, p.basePart(pos, args[i], p.recordOf(param.typ)), param.typ, param.isRead())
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
	return flavored(p.complete(&t, pos, call), f.result.flavor)
}

// outArgument returns what to pass for a parameter of type to that the callee writes.
func (p *program) outArgument(t *transfer, pos source.Pos, arg *ast.Node, to *types.Type, isRead bool) *ast.Node {
	if !p.checkWritable(arg.Pos, arg) {
		return p.b.Invalid(pos)
	}
	if types.Identical(arg.Type, to) && !isTexel(arg) && p.scattered[arg] == nil && p.meshOutputOf(arg) == nil && !lower.IsBitField(arg) {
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

// complete surrounds a call with its transfers.
func (p *program) complete(t *transfer, pos source.Pos, call *ast.Node) *ast.Node {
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
