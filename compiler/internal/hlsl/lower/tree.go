package lower

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file holds the small tools with which the other files build trees.

// Put sets a key in a map that is made on first use.
func Put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// setLayout gives q the layout l. Neighbouring declarations often have the same one, and share it.
func (p *Program) setLayout(q *types.Qualifier, l types.Layout) {
	if l == *q.Layout() {
		return
	}
	if p.lastLayout == nil || l != *p.lastLayout {
		p.lastLayout = p.B.EditLayout(q)
		*p.lastLayout = l
	}
	q.SetLayout(p.lastLayout)
}

// Sequence returns the statements as one, or nil if there are none.
func (p *Program) Sequence(pos source.Pos, list ...*ast.Node) *ast.Node {
	if len(list) == 0 {
		return nil
	}
	return p.B.Statement(ast.OpSequence, pos, list...)
}

// steps are statements that must run before an expression.
type steps []*ast.Node

func (p *Program) add(s *steps, list ...*ast.Node) { *s = Extend(&p.NodeSlab, *s, list...) }

// then returns an expression that runs s and has the given value.
func (p *Program) then(pos source.Pos, s steps, value *ast.Node) *ast.Node {
	if len(s) == 0 || value.IsInvalid() {
		return value
	}
	n := p.B.Node(ast.OpSequence, pos, value.Type, Extend(&p.NodeSlab, s, value)...)
	n.Qual = value.Qual.Temporary()
	return n
}

// temporary returns a use of a new local variable.
func (p *Program) temporary(pos source.Pos, name string, t *types.Type) *ast.Node {
	p.NoteValue(t)
	return p.B.Symbol(pos, p.B.Var(pos, name, t, types.Qualifier{}))
}

// save evaluates n into a new variable, and returns that.
func (p *Program) save(s *steps, pos source.Pos, name string, n *ast.Node) *ast.Node {
	saved := p.temporary(pos, name, n.Type)
	p.add(s, p.move(pos, saved, n))
	return saved
}

// share returns a node that has n's value and may stand in several places.
func (p *Program) share(s *steps, n *ast.Node) *ast.Node {
	if isRepeatable(n) {
		return n
	}
	return p.save(s, n.Pos, "shared", n)
}

// shareTarget is share for something that is assigned to: it saves the indices.
func (p *Program) shareTarget(s *steps, n *ast.Node) *ast.Node {
	switch {
	case isRepeatable(n):
		return n
	case !n.Op.IsAccess() && n.Op != ast.OpSymbol && (IsBuffer(n.Type) || n.Type.IsReference() || IsTexture(n.Type)):
		return p.save(s, n.Pos, "shared", n)
	case !n.Op.IsAccess():
		return n
	}
	n = p.B.Copy(n)
	n.Args[0] = p.shareTarget(s, n.Args[0])
	if n.Op == ast.OpIndexIndirect {
		n.Args[1] = p.share(s, n.Args[1])
	}
	return n
}

// isRepeatable reports whether n is small and has no effects.
func isRepeatable(n *ast.Node) bool { return isPlain(n, 24) }

// isPlain reports whether n has no effects, and no more nodes than the budget.
func isPlain(n *ast.Node, budget int) bool {
	ast.Inspect(n, func(m *ast.Node) bool {
		if budget--; hasEffect(m.Op) || m.Type.Kind == types.RayQuery {
			budget = -1
		}
		return budget >= 0
	})
	return budget >= 0
}

// hasSymbol reports whether n uses a variable that passes a test.
func hasSymbol(n *ast.Node, test func(*ast.Var) bool) (found bool) {
	ast.Inspect(n, func(m *ast.Node) bool {
		found = found || m.Op == ast.OpSymbol && test(m.Var)
		return !found
	})
	return found
}

func hasEffect(op ast.Op) bool {
	return op.IsAssignment() || op.IsIncrement() || op.IsAtomic() || op.IsImageAtomic() || op.IsSubgroup() ||
		op == ast.OpCall || op == ast.OpSpirvInstruction || op == ast.OpSequence || op == ast.OpModf || op == ast.OpFrexp
}

// move returns the assignment of a value that converts to the target's type.
func (p *Program) move(pos source.Pos, target, value *ast.Node) *ast.Node {
	value = p.ConvertOrReport(value, target.Type, target.Qual)
	if value.IsInvalid() {
		return value
	}
	n := p.B.Node(ast.OpAssign, pos, target.Type, target, value)
	p.B.InferPrecision(n)
	return n
}

// part returns member, element, row or component i of n.
func (p *Program) part(pos source.Pos, n *ast.Node, i int) *ast.Node {
	switch {
	case n.Type.IsRecord():
		if n.IsConstant() {
			return p.Member(pos, n, i)
		}
		return p.B.Member(pos, n, i)
	case n.Type.IsVector():
		return p.B.Swizzle(pos, n, ast.Swizzle{Len: 1, Index: [4]uint8{uint8(i)}})
	case n.Type.IsScalar():
		return n
	}
	return p.B.Index(pos, n, p.B.Int(pos, i))
}

// element returns base[index] with the qualifier of base, and never folds.
func (p *Program) element(pos source.Pos, base, index *ast.Node) *ast.Node {
	op := ast.OpIndexIndirect
	if index.IsConstant() {
		op = ast.OpIndex
	}
	n := p.B.Node(op, pos, base.Type.Element(), base, index)
	n.Qual = base.Qual
	return n
}

// rebase returns the chain of accesses n, starting from another root.
func (p *Program) rebase(n, root *ast.Node) *ast.Node {
	if !n.Op.IsAccess() {
		return root
	}
	n = p.B.Copy(n)
	n.Args[0] = p.rebase(n.Args[0], root)
	return n
}

// filled returns the constant of type t whose every scalar is value.
func (p *Program) filled(pos source.Pos, t *types.Type, value float64) *ast.Node {
	return p.B.Constant(pos, t, appendFilled(make([]ast.Value, 0, t.Components()), t, value))
}

func appendFilled(values []ast.Value, t *types.Type, value float64) []ast.Value {
	if t.Components() == 0 {
		return values
	}
	if t.IsArray() || t.IsRecord() {
		for i := range t.Parts() {
			values = appendFilled(values, t.Part(i), value)
		}
		return values
	}
	v := ast.BoolValue(value != 0)
	if t.Kind.IsFloat() {
		v = ast.FloatValue(t.Kind, value)
	} else if t.Kind.IsInteger() {
		v = ast.IntValue(t.Kind, int64(value))
	}
	for range t.Components() {
		values = append(values, v)
	}
	return values
}

// ScalarLike returns a constant of the kind of n's components.
func (p *Program) ScalarLike(pos source.Pos, n *ast.Node, value float64) *ast.Node {
	return p.filled(pos, types.Of(n.Type.Kind), value)
}

// instruction returns a call of one SPIR-V instruction.
func (p *Program) instruction(pos source.Pos, op spirv.Op, result *types.Type, args ...*ast.Node) *ast.Node {
	n := p.B.Node(ast.OpInstruction, pos, result, args...)
	n.Func = p.prototype(n)
	n.Func.Name, n.Func.Instruction = op.String(), &types.SpirvInstruction{ID: int(op)}
	return n
}

// prototype returns the built-in function that n calls, which reads all its arguments.
func (p *Program) prototype(n *ast.Node) *ast.Func {
	f := &ast.Func{Result: n.Type}
	for _, arg := range n.Args {
		f.Params = append(f.Params, p.B.Var(n.Pos, "", arg.Type, types.Qualifier{Storage: types.ParamIn}))
	}
	return f
}

// ConstantInt returns the value of a constant integer or bool.
func ConstantInt(n *ast.Node) (int, bool) {
	if !n.IsConstant() || !n.Type.IsScalarOrVector1() || n.Type.Kind.IsFloat() {
		return 0, false
	}
	value := n.Values[0].Int()
	return int(value), math.MinInt32 <= value && value <= math.MaxInt32
}

func (p *Program) RequireInt(n *ast.Node, what string) int {
	value, ok := ConstantInt(n)
	if !ok && !n.IsInvalid() {
		p.Errorf(n.Pos, "%s must be a constant integer", what)
	}
	return value
}

func (p *Program) RequireSlot(n *ast.Node, what string) int {
	value := p.RequireInt(n, what)
	if value < 0 || value > MaxSlot {
		p.Errorf(n.Pos, "%s must be from 0 to %d", what, MaxSlot)
		return 0
	}
	return value
}
