// Package sema builds the typed tree for both front ends: it types operators,
// inserts implicit conversions, folds constants and propagates precision.
//
// A Builder reports no errors. Where the operands do not fit, a method returns
// nil, and the front end says why in its own language's terms. An invalid
// operand gives an invalid result, so that one mistake makes one message.
package sema

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Builder makes the nodes of one compilation. The zero value follows the
// rules of a language without implicit conversions.
type Builder struct {
	Rules  Rules
	Memory *Memory // nil for one of its own
	Made   int     // nodes so far

	// InConstant says that a constant expression is being built, in which every built-in function folds that can.
	InConstant bool

	leftUnfolded bool                   // some built-in function has constant arguments and no value yet
	defaults     map[*ast.Var]*ast.Node // of the constants that depend on specialization constants
}

// Rules are the ways in which languages and their versions differ in expressions.
type Rules struct {
	// Converts reports whether from converts implicitly to another basic kind.
	// Op is the operator, ast.OpCall for an argument or ast.OpReturn.
	Converts func(from, to types.Kind, op ast.Op) bool

	// HasArithmetic reports whether kind k may be computed with, not only
	// stored. Constants of other kinds are not folded. Nil allows every kind.
	HasArithmetic func(k types.Kind) bool

	// LeftKindWins makes the right operand convert to the left one's kind
	// whenever it can, in place of C's usual arithmetic conversions.
	LeftKindWins bool

	// ImplicitShapes lets a scalar spread to, and a vector or matrix be cut
	// down to, the shape that is wanted.
	ImplicitShapes bool

	// NumericBools lets bools take part in arithmetic, and numbers in logic.
	NumericBools bool

	// ComponentwiseLogic makes comparisons and logical operators work on each
	// component of a vector or matrix.
	ComponentwiseLogic bool

	// FloatRemainder allows % on floats.
	FloatRemainder bool

	// SelectEvaluatesBoth makes ?: evaluate both sides.
	SelectEvaluatesBoth bool

	// RoundsToNearest rounds a constant that becomes a float at once, and a 16-bit one to the nearest, not towards zero.
	RoundsToNearest bool
}

// Node returns a temporary of type t, without any check, conversion or folding.
func (b *Builder) Node(op ast.Op, pos source.Pos, t *types.Type, args ...*ast.Node) *ast.Node {
	cell := b.newCell()
	n := &cell.node
	n.Op, n.Pos, n.Type = op, pos, t
	switch len(args) {
	case 0:
	case 1:
		n.Args, cell.args[0] = cell.args[:1:1], args[0]
	case 2:
		n.Args, cell.args[0], cell.args[1] = cell.args[:], args[0], args[1]
	default:
		n.Args = b.Memory.args.Clone(args)
	}
	return n
}

// newLeaf returns a node without room for operands.
func (b *Builder) newLeaf() *ast.Node {
	b.Made++
	leaves := &b.memory().leaves
	if n := leaves.Spare(); n != nil {
		return n
	}
	return leaves.New()
}

func (b *Builder) newCell() *nodeCell {
	b.Made++
	nodes := &b.memory().nodes
	if cell := nodes.Spare(); cell != nil {
		return cell
	}
	return nodes.New()
}

// Statement returns a node without a value.
func (b *Builder) Statement(op ast.Op, pos source.Pos, args ...*ast.Node) *ast.Node {
	return b.Node(op, pos, types.VoidType, args...)
}

// Invalid returns an operand that stands for a reported error.
func (b *Builder) Invalid(pos source.Pos) *ast.Node {
	return b.Node(ast.OpInvalid, pos, types.InvalidType)
}

// Constant returns a constant of type t, which keeps values.
func (b *Builder) Constant(pos source.Pos, t *types.Type, values []ast.Value) *ast.Node {
	if b.Rules.RoundsToNearest && t.Kind == types.Float16 {
		values = fold.NearestHalves(values)
	}
	n := b.newLeaf()
	n.Op, n.Pos, n.Type, n.Qual.Storage, n.Values = ast.OpConstant, pos, t, types.Const, values
	return n
}

// Scalar returns a constant of one value.
func (b *Builder) Scalar(pos source.Pos, v ast.Value) *ast.Node {
	values := b.memory().values.Make(1)
	values[0] = v
	return b.Constant(pos, types.Of(v.Kind), values)
}

// Int returns an int constant.
func (b *Builder) Int(pos source.Pos, n int) *ast.Node {
	return b.Scalar(pos, ast.IntValue(types.Int, int64(n)))
}

// Uint returns a uint constant.
func (b *Builder) Uint(pos source.Pos, n int) *ast.Node {
	return b.Scalar(pos, ast.IntValue(types.Uint, int64(n)))
}

// Text returns a string constant.
func (b *Builder) Text(pos source.Pos, text string) *ast.Node {
	n := b.Node(ast.OpString, pos, types.Of(types.String))
	n.Qual.Storage, n.Detail = types.Const, &ast.Detail{Text: text}
	return n
}

// Var returns a new variable.
func (b *Builder) Var(pos source.Pos, name string, t *types.Type, q types.Qualifier) *ast.Var {
	v := b.memory().vars.New()
	v.Name, v.Pos, v.Type, v.Qual = name, pos, t, q
	return v
}

// Symbol returns a use of v, even if v is a constant.
func (b *Builder) Symbol(pos source.Pos, v *ast.Var) *ast.Node {
	n := b.newLeaf()
	n.Op, n.Pos, n.Type, n.Qual, n.Var = ast.OpSymbol, pos, v.Type, v.Qual, v
	if v.Values != nil {
		n.Values = v.Values
	}
	return n
}

// Use returns what naming v means: the value of a folded constant, or else its symbol.
func (b *Builder) Use(pos source.Pos, v *ast.Var) *ast.Node {
	v.Used = true
	if v.Qual.IsFolded() && v.Values != nil {
		n := b.Constant(pos, v.Type, v.Values)
		n.Qual = v.Qual
		return n
	}
	return b.Symbol(pos, v)
}

// Copy returns a shallow copy of n, for a caller that must change a node that others hold.
func (b *Builder) Copy(n *ast.Node) *ast.Node {
	c := b.newLeaf()
	*c = *n
	c.Args = b.memory().args.Clone(n.Args)
	return c
}

// List returns a copy of nodes that may serve as a node's Args.
func (b *Builder) List(nodes []*ast.Node) []*ast.Node { return b.memory().args.Clone(nodes) }
