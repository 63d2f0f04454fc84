package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file holds the rules of the unary, binary, assignment and conditional operators.

var integerOperatorGate = since(300, 130)

// checkOperatorVersion reports the operators that the first versions only reserved.
func (p *parser) checkOperatorVersion(pos source.Pos, op ast.Op) {
	if op.IsIntegral() && !p.allows(integerOperatorGate) {
		p.require(pos, "the operator "+op.Source(), integerOperatorGate)
	}
}

func (p *parser) unary(pos source.Pos, op ast.Op, operand *ast.Node) *ast.Node {
	p.checkOperatorVersion(pos, op)
	p.checkReadable(operand)
	if op.IsIncrement() && !p.checkWritable(pos, operand) || !p.requireArithmetic(pos, op.Source(), operand.Type) {
		return operand
	}
	n := p.b.Unary(pos, op, operand)
	if n == nil {
		d := p.errorf(pos, "the operator %s does not take %s", op.Source(), operand.Type)
		if op == ast.OpLogicalNot && operand.Type.Kind == types.Bool && operand.Type.IsVector() {
			d.Notef(source.NoPos, "use not() to negate each component")
		}
		return operand
	}
	return p.chargeConstant(n)
}

// componentwiseComparisons are the functions that do for vectors what an operator does for scalars.
var componentwiseComparisons = [...]string{
	ast.OpLess: "lessThan", ast.OpGreater: "greaterThan", ast.OpLessEqual: "lessThanEqual", ast.OpGreaterEqual: "greaterThanEqual",
}

func (p *parser) binary(pos source.Pos, op ast.Op, left, right *ast.Node) *ast.Node {
	p.checkOperatorVersion(pos, op)
	p.checkReadable(left)
	p.checkReadable(right)
	l, r := left.Type, right.Type
	switch {
	case (op == ast.OpEqual || op == ast.OpNotEqual) && !p.checkWholeObject(pos, op, l):
		return p.b.Invalid(pos)
	case !p.requireArithmetic(pos, op.Source(), l) || !p.requireArithmetic(pos, op.Source(), r):
		return p.b.Invalid(pos)
	case (l.IsReference() || r.IsReference()) && (op == ast.OpAdd || op == ast.OpSub):
		p.checkReferenceArithmetic(pos, choose(l.IsReference(), l, r))
	}
	if n := p.b.Binary(pos, op, left, right); n != nil {
		return p.chargeConstant(n)
	}
	d := p.errorf(pos, "the operator %s does not take %s and %s", op.Source(), l, r)
	switch {
	case op.IsOrdering() && l.IsVector():
		d.Notef(source.NoPos, "use %s() to compare each component", componentwiseComparisons[op])
	case op == ast.OpMod && (l.Kind.IsFloat() || r.Kind.IsFloat()):
		d.Notef(source.NoPos, "use mod() for floats")
	default:
		p.explainConversion(d, r, l)
	}
	return p.b.Invalid(pos)
}

func (p *parser) checkReferenceArithmetic(pos source.Pos, t *types.Type) {
	p.requireExtension(pos, "arithmetic on a buffer reference", ext.EXT_buffer_reference2)
	if t.Referent.Block.Record.Fields == nil {
		p.errorf(pos, "the size of %s is not known here: define its block above this arithmetic", t)
	}
}

// explainConversion notes the constructor that would convert from to the kind of to.
func (p *parser) explainConversion(d *source.Diagnostic, from, to *types.Type) {
	if from.IsBasic() && to.IsBasic() && !p.b.Converts(from.Kind, to.Kind, ast.OpAssign) {
		d.Notef(source.NoPos, "%s does not convert to %s by itself here: write %s(...)", from.Kind, to.Kind, from.WithKind(to.Kind))
	}
}

// checkWholeObject checks that a value of type t may be assigned or compared as one.
func (p *parser) checkWholeObject(pos source.Pos, op ast.Op, t *types.Type) bool {
	if t.IsBasic() {
		return true
	}
	if t.ContainsArray() {
		p.require(pos, "the operator "+op.Source()+" on a whole array", arrayValueGate)
	}
	switch {
	case t.ContainsKind(types.Sampler) && !p.on(ext.ARB_bindless_texture):
		p.errorf(pos, "the operator %s does not take samplers or images, nor structs that hold them", op.Source())
	case t.IsUnsized():
		p.errorf(pos, "the operator %s does not take an array without a length", op.Source())
	case t.ContainsSpecLength():
		p.errorf(pos, "the operator %s does not take an array that a specialization constant sizes", op.Source())
	case !op.IsAssignment() && t.ContainsKind(types.Reference):
		p.errorf(pos, "the operator %s does not take buffer references: convert them to uint64_t or uvec2", op.Source())
	default:
		return true
	}
	return false
}

func (p *parser) assignment(pos source.Pos, op ast.Op, target, value *ast.Node) *ast.Node {
	p.checkOperatorVersion(pos, op)
	t := target.Type
	if !p.checkWholeObject(pos, op, t) || !p.checkWritable(pos, target) {
		return target
	}
	if p.checkReadable(value); op != ast.OpAssign {
		p.warnOfWriteOnly(target)
	}
	p.checkAggregateCopy(pos, t)
	if t.IsReference() && op != ast.OpAssign {
		p.checkReferenceArithmetic(pos, t)
	}
	if n := p.b.Assign(pos, op, target, value); n != nil {
		return n
	}
	if op == ast.OpAssign {
		p.explainConversion(p.errorf(pos, "cannot assign %s to %s", value.Type, t), value.Type, t)
	} else {
		p.explainConversion(p.errorf(pos, "the operator %s does not take %s and %s", op.Source(), t, value.Type), value.Type, t)
	}
	return target
}

func (p *parser) selection(pos source.Pos, condition, yes, no *ast.Node) *ast.Node {
	p.checkReadable(condition)
	p.checkReadable(yes)
	p.checkReadable(no)
	if !p.checkCondition(pos, condition) {
		return no
	}
	isValue := !p.holdsHandle(yes.Type) && yes.Type.Kind != types.Block
	if n := p.b.Select(pos, condition, yes, no); n != nil && isValue {
		return n
	}
	if yes.Type.IsOpaque() || !isValue {
		p.errorf(pos, "the operator ?: does not take %s", yes.Type)
	} else {
		p.errorf(pos, "the sides of ?: must have one type, not %s and %s", yes.Type, no.Type)
	}
	return no
}

// checkCondition reports whether n is a scalar bool.
func (p *parser) checkCondition(pos source.Pos, n *ast.Node) bool {
	if n.Type != types.BoolType && !n.IsInvalid() {
		d := p.errorf(pos, "a condition must be a bool, not %s", n.Type)
		if n.Type.Kind == types.Bool && n.Type.IsVector() {
			d.Notef(source.NoPos, "use any() or all() to reduce a vector")
		}
	}
	return n.Type == types.BoolType
}
