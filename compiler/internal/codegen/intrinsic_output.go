package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An output is an argument that a built-in function writes through a pointer.
type output struct {
	node      *ast.Node
	place     access
	pointer   id
	temporary bool // the pointer is to a variable that stands in for the place
}

func (g *generator) output(n *ast.Node) output {
	out := output{node: n, place: g.access(n)}
	// A swizzle has no pointer, and a store through a buffer reference must state an alignment.
	out.temporary = out.place.isSwizzled() || g.isBufferPointer(g.typeOf(out.place.base))
	if out.temporary {
		out.pointer = g.local(g.typeID(n.Type), "swizzleTemp", types.NoPrecision)
	} else {
		out.pointer = g.pointer(&out.place)
	}
	return out
}

// finishOutput completes the write.
func (g *generator) finishOutput(out *output) {
	if out.temporary {
		g.store(&out.place, out.node, g.loadPointer(out.pointer))
	}
}

func writesArgument(n *ast.Node) bool {
	return n.Op == ast.OpModf || n.Op == ast.OpFrexp || n.Op >= ast.OpAddCarry && n.Op <= ast.OpIMulExtended
}

// withTwoResults translates a function whose instruction returns a struct, of which outputs take parts.
func (g *generator) withTwoResults(n *ast.Node) id {
	inputs := choose(n.Op == ast.OpModf || n.Op == ast.OpFrexp, 1, 2)
	args := g.appendValues(make([]id, 0, 2), n.Args[:inputs])
	outputs := make([]output, 0, 2)
	for _, arg := range n.Args[inputs:] {
		outputs = append(outputs, g.output(arg))
	}
	var result id
	switch t := g.typeOf(args[0]); n.Op {
	case ast.OpModf:
		result = g.splitResult(g.glsl(spirv.GLSLstd450ModfStruct, g.resultStruct(t, t), args...), outputs[0].pointer)
	case ast.OpFrexp:
		if n.Args[1].Type.Kind == types.Int16 {
			g.extension("SPV_AMD_gpu_shader_int16")
		}
		exponent := g.reshape(t, g.scalarType(types.IntegerKind(n.Args[1].Type.Kind.Bits(), true)))
		result = g.splitResult(g.glsl(spirv.GLSLstd450FrexpStruct, g.resultStruct(t, exponent), args...), outputs[0].pointer)
	case ast.OpAddCarry, ast.OpSubBorrow:
		result = g.splitResult(g.op(coreInstructions[n.Op], g.resultStruct(t, t), args...), outputs[0].pointer)
	default:
		both := g.op(coreInstructions[n.Op], g.resultStruct(t, t), args...)
		g.do(spirv.OpStore, outputs[1].pointer, g.part(both, 0))
		g.do(spirv.OpStore, outputs[0].pointer, g.part(both, 1))
		g.relax(both, n.Precision())
	}
	for i := range outputs {
		g.finishOutput(&outputs[i])
	}
	return g.relax(result, n.Precision())
}

// splitResult stores the second member of a pair, and returns the first.
func (g *generator) splitResult(pair, pointer id) id {
	second := g.part(pair, 1)
	if want := g.elemType(g.typeOf(pointer)); g.kindOf(want).IsFloat() && g.kindOf(g.typeOf(second)).IsInteger() {
		second = g.op(spirv.OpConvertSToF, want, second)
	}
	g.do(spirv.OpStore, pointer, second)
	return g.part(pair, 0)
}
