package lower

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file passes arguments to functions.

func (p *Program) ArgumentTypes(args []*ast.Node) string {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = p.NameOf(arg.Type, FlavorOf(arg))
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// A transfer is the code around a call that passes arguments through temporaries.
type transfer struct {
	before, after steps
	writes        int // the arguments that the callee may write, its object included
}

// CallFunction calls f, which accepts args, on the object of a method.
func (p *Program) CallFunction(pos source.Pos, f *Function, object *ast.Node, args []*ast.Node) *ast.Node {
	if f.Returns.Requirements != nil {
		p.WhenReached(func() { p.RequireOfSpirv(f.Returns.Requirements) })
	}
	if f.Instruction != nil {
		return Flavored(p.callInstruction(pos, f, args), f.Returns.Flavor)
	}
	t := transfer{writes: f.writes()}
	p.B.Made += len(f.Parameters) - len(args) // calls share the nodes of default arguments
	passesBuffer, unsettled := false, p.unsettled(args)
	if object != nil && slices.ContainsFunc(args, mayHaveEffect) {
		object = p.pin(&t.before, object)
	}
	for i := range f.Parameters {
		if i < unsettled && (f.Parameters[i].IsWritten() || f.Parameters[i].isShared()) {
			args[i] = p.pin(&t.before, args[i])
		} else if i < unsettled {
			args[i] = p.settle(&t.before, args[i])
		}
		switch param := &f.Parameters[i]; {
		case i >= len(args):
			args = append(args, param.Fallback)
		case param.isShared():
			args[i], passesBuffer = p.Convert(args[i], param.Type, param.Var.Qual), true
			if param.Role.hasCounter() { // whose index is then needed again
				args[i] = p.shareTarget(&t.before, args[i])
			}
		case param.IsWritten() && p.IsBaseOf(param.Type, args[i].Type):
			args[i] = p.outArgument(&t, pos, p.BasePart(pos, args[i], p.RecordOf(param.Type)), param.Type, param.IsRead())
		case param.IsWritten():
			args[i] = p.outArgument(&t, pos, args[i], param.Type, param.IsRead())
		default:
			args[i] = p.Convert(args[i], param.Type, param.Var.Qual)
		}
	}
	if object != nil {
		args = slices.Insert(args, 0, p.objectArgument(&t, pos, object, f))
	}
	if ast.AnyInvalid(args...) {
		return p.B.Invalid(pos)
	}
	call := p.B.Call(pos, p.Unit, p.caller(), f.Func, args...)
	if passesBuffer {
		p.bufferCalls = append(p.bufferCalls, call)
	}
	return Flavored(p.complete(&t, pos, call), f.Returns.Flavor)
}

// outArgument returns what to pass for a parameter of type to that the callee writes.
func (p *Program) outArgument(t *transfer, pos source.Pos, arg *ast.Node, to *types.Type, isRead bool) *ast.Node {
	if !p.checkWritable(arg.Pos, arg) {
		return p.B.Invalid(pos)
	}
	if to.Kind == types.Block {
		if p.noteBufferWrite(arg, nil); p.roleOf(to).hasCounter() && !to.IsArray() { // its companion follows from the pair
			arg = p.shareTarget(&t.before, arg)
			p.add(&t.after, p.moveBuffer(pos, arg, p.B.Node(ast.OpCopyObject, pos, arg.Type, arg)))
		}
	}
	if types.Identical(arg.Type, to) && !isTexel(arg) && p.scattered[arg] == nil && p.meshOutputOf(arg) == nil && !isBitField(arg) &&
		(p.storageOf(arg) != types.Buffer || !mayLieInMisfit(arg)) {
		return arg
	}
	temporary := p.temporary(pos, "tempArg", to)
	if cells := p.scattered[arg]; cells != nil {
		before, components := p.stepsBefore(arg)
		p.scattered[components], arg = cells, components
		p.add(&t.before, before...)
	}
	if t.writes > 1 || !isBeyondCallee(arg) {
		arg = p.pin(&t.before, arg)
	}
	if isRead {
		if isTexel(arg) && !isRepeatable(arg) {
			return p.Errorf(arg.Pos, "this texel is read and written by the call; put its coordinate in a variable")
		}
		arg = p.shareTarget(&t.before, arg)
		p.add(&t.before, p.move(pos, temporary, arg))
	}
	p.add(&t.after, p.Assign(pos, ast.OpAssign, arg, temporary))
	return temporary
}

// complete surrounds a call with its transfers.
func (p *Program) complete(t *transfer, pos source.Pos, call *ast.Node) *ast.Node {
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
	return p.B.Node(ast.OpComma, pos, call.Type, s...)
}
