package check

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file has the types and variables of inline SPIR-V (hlsl-specs, proposal 11).

// spirvType returns vk::SpirvType or vk::SpirvOpaqueType. The two templates that
// wrap an operand of theirs are types without an opcode.
func (c *checker) spirvType(r lower.Role, args []*syntax.Expr) *types.Type {
	spec := &types.SpirvTypeSpec{}
	switch r {
	case lower.SpirvConstant:
		value := c.ConvertOrReport(c.expr(args[1]), c.elementType(args[0]).Type, types.Qualifier{})
		if !value.IsConstant() || !value.Type.IsScalar() {
			c.Fatalf(args[1].Pos, "this must be a constant scalar")
		}
		spec.Operands = []types.SpirvOperand{{Value: value, IsID: true}}
	case lower.SpirvLiteral:
		if spec.Operands = []types.SpirvOperand{c.spirvOperand(args[0])}; spec.Operands[0].Type != nil {
			c.Fatalf(args[0].Pos, "vk::Literal takes a vk::integral_constant")
		}
		spec.Operands[0].IsID = false
	default:
		spec.Instruction.ID = c.templateSize(args[0], math.MaxUint16)
		for _, arg := range args[arityOf(r).least:] {
			spec.Operands = append(spec.Operands, c.spirvOperand(arg))
		}
	}
	return types.SpirvTypeOf(spec)
}

func (c *checker) spirvOperand(e *syntax.Expr) types.SpirvOperand {
	t := c.typeArgument(e).Type
	if t.Spirv != nil && t.Spirv.Instruction.ID == 0 {
		return t.Spirv.Operands[0]
	}
	return types.SpirvOperand{Type: t}
}

// declareInSpirvStorage declares a variable in the storage class that an attribute names. It exists only if it is used.
func (c *checker) declareInSpirvStorage(d *lower.Declared, init *lower.Initializer) {
	if init != nil {
		c.Errorf(init.Pos, "a variable in a storage class of its own cannot have an initializer")
	}
	v := c.B.Var(d.Pos, c.qualified(d.Name), d.Type, types.Qualifier{Storage: types.SpirvStorage})
	own := d.Qual.Layout().Spirv
	c.B.EditLayout(&v.Qual).Spirv = own
	if isInput := own.StorageClass.Int() == int(spirv.StorageClassInput); isInput {
		lower.Put(&c.Constants, v, true)
		if c.Opts.Stage == ast.Fragment && d.Type.Kind.IsInteger() {
			v.Qual.Flags |= types.Flat
		}
	}
	lower.Put(&c.Requirements, v, d.Requirements)
	c.declareVar(d.Name, v)
}
