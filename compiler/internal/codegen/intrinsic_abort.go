package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// abort ends all invocations, with a message that is a struct of the format and the values.
func (g *generator) abort(n *ast.Node) {
	g.feature(spirv.CapabilityAbortKHR, "SPV_KHR_abort")
	g.feature(spirv.CapabilityConstantDataKHR, "SPV_KHR_constant_data")
	g.capability(spirv.CapabilityInt8)
	format, args := "", n.Args
	if len(args) > 0 {
		format, args = args[0].Detail.Text, args[1:]
	}
	text := spirv.AppendString(nil, format)
	offset := 4 * len(text)
	char, length := g.scalarType(types.Int8), g.uintConst(uint32(offset))
	plain, placed := g.arrayType(char, length, 0), g.arrayType(char, length, 1)
	g.decorate(plain, spirv.DecorationUTFEncodedKHR)
	g.decorate(placed, spirv.DecorationUTFEncodedKHR)
	parts := g.appendValues([]id{g.declare(spirv.OpConstantDataKHR, plain, text...)}, args)
	members := make([]id, len(parts))
	for i, part := range parts {
		members[i] = g.typeOf(part)
	}
	value := g.namedStruct("abortMessageValueType", members)
	members[0] = placed
	layout := g.namedStruct("abortMessageLoadType", members)
	target{g, layout, 0}.add(spirv.DecorationOffset, 0)
	for i, arg := range args {
		extent := types.Measure(arg.Type, types.ScalarPacking, false)
		offset = types.RoundUp(offset, extent.Align)
		target{g, layout, i + 1}.add(spirv.DecorationOffset, uint32(offset))
		offset += extent.Size
	}
	g.terminate(spirv.OpAbortKHR, layout, g.op(spirv.OpCompositeConstruct, value, parts...))
}

// namedStruct declares a struct type that stands for none in the source.
func (g *generator) namedStruct(name string, members []id) id {
	t := g.declare(spirv.OpTypeStruct, 0, members...)
	g.name(t, name)
	return t
}
