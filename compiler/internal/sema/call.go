package sema

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Aggregate returns t's constructor over args as they are, folded if they are all constant.
func (b *Builder) Aggregate(pos source.Pos, t *types.Type, q types.Qualifier, args ...*ast.Node) *ast.Node {
	if ast.AllConstant(args) && isFoldable(t, args) {
		values := b.memory().values.Make(t.Components())
		fold.Construct(values, t, args)
		return b.folded(pos, t, q.Precision, values)
	}
	n := b.Node(ast.OpConstruct, pos, t, args...)
	n.Qual = q
	return n
}

// isFoldable reports whether t(args) has values whatever the specialization.
// A type whose size is open has them if they are all the same, or all given.
func isFoldable(t *types.Type, args []*ast.Node) bool {
	if t.HasSpecParameter() {
		return (len(args) == 1 || len(args) == t.Components()) && !slices.ContainsFunc(args, func(n *ast.Node) bool { return !n.Type.IsScalar() })
	}
	return !t.ContainsSpecLength()
}

// Construct returns the constructor of a scalar, vector or matrix, with the
// qualifier q. It converts each argument in args, whose components the caller
// has counted, and returns nil if one has no conversion.
func (b *Builder) Construct(pos source.Pos, t *types.Type, q types.Qualifier, args ...*ast.Node) *ast.Node {
	if len(args) == 1 {
		pos = args[0].Pos
	}
	for i, arg := range args {
		if arg.Type.IsMatrix() && t.IsScalarOrVector() && !t.Kind.IsFloat() && arg.Type.Kind != t.Kind {
			// SPIR-V has no matrix of integers to convert to.
			arg = b.Aggregate(arg.Pos, types.VectorOf(arg.Type.Kind, min(int(t.Rows), arg.Type.Components())), types.Qualifier{}, arg)
		}
		converted := b.ConvertKind(arg, t.Kind)
		if converted == nil {
			return nil
		}
		if converted.Op == ast.OpConvert && t.Kind.HasPrecision() {
			converted.Qual.Precision = max(converted.Qual.Precision, converted.Args[0].Qual.Precision)
		}
		if len(args) == 1 && converted != arg && types.Identical(converted.Type, t) {
			return converted
		}
		args[i] = converted
	}
	n := b.Aggregate(pos, t, q, args...)
	if len(args) > 1 && !n.IsConstant() && !t.IsScalar() {
		b.InferPrecision(n)
	}
	return n
}

// Intrinsic returns a call of a built-in function, folded if it can be. One
// with a single argument stands at that argument's position.
func (b *Builder) Intrinsic(pos source.Pos, op ast.Op, result *types.Type, args ...*ast.Node) *ast.Node {
	if len(args) == 1 {
		pos = args[0].Pos
	}
	if len(args) > 0 && ast.AllConstant(args) {
		folded := fold.Intrinsic
		if b.InConstant {
			folded = fold.Demanded
		}
		if values := folded(op, result, args); values != nil {
			return b.Constant(pos, result, values)
		}
		b.leftUnfolded = true
	}
	return b.Node(op, pos, result, args...)
}

// Call returns a call of f with args as they are, and records it among the
// calls of caller, or of the unit's global initializers if caller is nil.
func (b *Builder) Call(pos source.Pos, unit *ast.Unit, caller, f *ast.Func, args ...*ast.Node) *ast.Node {
	n := b.Node(ast.OpCall, pos, f.Result, args...)
	n.Func, n.Qual = f, f.ResultQual
	if caller != nil {
		if caller.Calls == nil {
			caller.Calls = b.Memory.args.Make(4)[:0]
		}
		caller.Calls = append(caller.Calls, n)
	} else {
		unit.GlobalCalls = append(unit.GlobalCalls, n)
	}
	return n
}

// ConvertOutputs makes a call store its out arguments through temporaries where
// their types differ from the parameters'. It returns call if none does.
func (b *Builder) ConvertOutputs(call *ast.Node, f *ast.Func) *ast.Node {
	pos := call.Pos
	var steps []*ast.Node
	for i, param := range f.Params {
		arg := call.Args[i]
		if !param.Qual.Storage.IsWrittenParam() || types.Identical(param.Type, arg.Type) {
			continue
		}
		temporary := b.Var(pos, "tempArg", param.Type, param.Qual.Temporary())
		indices, target := b.pin(nil, arg) // the argument is evaluated at its turn, and written after the call
		store := b.Assign(arg.Pos, ast.OpAssign, target, b.Symbol(pos, temporary))
		if store == nil { // a generic parameter takes the argument as it is
			continue
		}
		call.Args[i] = b.after(indices, b.Symbol(pos, temporary))
		steps = append(steps, store)
	}
	if steps == nil {
		return call
	}
	first := call
	if call.Type.Kind != types.Void {
		result := b.Var(pos, "tempReturn", call.Type, call.Qual)
		first = b.Assign(pos, ast.OpAssign, b.Symbol(pos, result), call)
		steps = append(steps, b.Symbol(pos, result))
	}
	n := b.Node(ast.OpComma, pos, call.Type, append([]*ast.Node{first}, steps...)...)
	n.Qual = call.Qual
	return n
}
