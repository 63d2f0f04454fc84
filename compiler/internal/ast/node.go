// Package ast is the typed tree at which the front ends and code generation
// meet. It has the shape that `glslang -i` prints, and [Unit.Dump] prints it so.
package ast

import (
	"math/bits"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Node is an expression or a statement. The documentation of each [Op] says
// what its Args hold. Statements have the type void.
type Node struct {
	Op Op

	// OpPrecision is the precision at which a built-in function works, where
	// that differs from the precision of its result.
	OpPrecision types.Precision

	// Literal marks a constant that was written as such, not folded or named.
	Literal bool

	Pos  source.Pos
	Type *types.Type
	Qual types.Qualifier
	Args []*Node
	Var  *Var // OpSymbol; the last of the fields that share the first cache line

	// Values holds the flattened scalars of an OpConstant, or the default of a
	// specialization constant's OpSymbol. Nodes share it, so it never changes.
	Values []Value

	Func    *Func   // OpCall, OpFunction, OpSpirvInstruction, OpFunctionRef
	Detail  *Detail // what few nodes need
	Swizzle Swizzle // OpSwizzle, OpMatrixSwizzle
	Tag     uint16  // for the front end's own use
}

// A Detail holds a string, or the attributes of a selection, switch or loop.
type Detail struct {
	Text string // OpString

	Flatten, DontFlatten bool
	Unroll, DontUnroll   bool
	DependencyInfinite   bool

	DependencyLength             types.Number
	MinIterations, MaxIterations types.Number
	IterationMultiple            types.Number
	PeelCount, PartialCount      types.Number
	MultipleWaitQueues           types.Number

	// NoShortCircuit makes an OpSelect evaluate both sides, as HLSL's ?: does.
	NoShortCircuit bool
}

var noDetail Detail

// Hints returns the node's Detail, for reading only. It is never nil.
func (n *Node) Hints() *Detail {
	if n.Detail == nil {
		return &noDetail
	}
	return n.Detail
}

// A Swizzle selects up to four components. A matrix's are column*4 + row.
type Swizzle struct {
	Len   uint8
	Index [4]uint8
}

// Components returns the selected indices.
func (s *Swizzle) Components() []uint8 { return s.Index[:s.Len] }

// Append selects one more component.
func (s *Swizzle) Append(index int) {
	s.Index[s.Len] = uint8(index)
	s.Len++
}

// Repeats reports whether a component is selected twice.
func (s *Swizzle) Repeats() bool {
	var seen uint
	for _, c := range s.Components() {
		seen |= 1 << c
	}
	return bits.OnesCount(seen) != int(s.Len)
}

// AnyInvalid reports whether any of the nodes is invalid.
func AnyInvalid(nodes ...*Node) bool { return slices.ContainsFunc(nodes, (*Node).IsInvalid) }

// AllConstant reports whether every node is a folded constant.
func AllConstant(nodes []*Node) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !n.IsConstant() })
}

// IsInvalid reports whether n stands for an expression whose error has been reported.
func (n *Node) IsInvalid() bool { return n.Type.Kind == types.Invalid }

// IsConstant reports whether n is a folded constant.
func (n *Node) IsConstant() bool { return n.Op == OpConstant }

// IsSpecConstant reports whether n is a specialization constant or an operation on them.
func (n *Node) IsSpecConstant() bool { return n.Qual.Has(types.SpecConstant) }

// Precision is the precision at which n's operation works.
func (n *Node) Precision() types.Precision {
	if n.OpPrecision != types.NoPrecision {
		return n.OpPrecision
	}
	return n.Qual.Precision
}

// FieldIndex returns the index of the member that an OpMember selects.
func (n *Node) FieldIndex() int { return int(n.Args[1].Values[0].Int()) }

// Field returns the member that an OpMember selects.
func (n *Node) Field() *types.Field {
	t := n.Args[0].Type
	if t.Referent != nil {
		t = t.Referent.Block
	}
	return &t.Record.Fields[n.FieldIndex()]
}

// Root returns what a chain of indexing, member selection and swizzles starts from.
func (n *Node) Root() *Node {
	for n.Op.IsAccess() {
		n = n.Args[0]
	}
	return n
}

// SameSpecConstant implements [types.SpecExpr].
func (n *Node) SameSpecConstant(other types.SpecExpr) bool {
	m, ok := other.(*Node)
	if !ok || n.Op != m.Op {
		return false
	}
	switch n.Op {
	case OpSymbol:
		id := n.Qual.Layout().ConstantID
		return n.Var == m.Var || id.IsSet() && id == m.Qual.Layout().ConstantID
	case OpConstant:
		return slices.Equal(n.Values, m.Values)
	case OpString:
		return n.Detail.Text == m.Detail.Text
	default:
		return n == m
	}
}

// Inspect calls visit for n and, while visit returns true, for the nodes
// beneath it, in source order. It does not follow calls.
func Inspect(n *Node, visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, arg := range n.Args {
		Inspect(arg, visit)
	}
}
