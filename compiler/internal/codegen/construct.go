package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (g *generator) constructor(n *ast.Node) id {
	args := make([]id, len(n.Args))
	g.fillArguments(args, n.Args)
	t, p := g.nodeType(n), n.Precision()
	var result id
	switch {
	case n.Type.IsArray() || n.Type.Record != nil:
		result = g.constructAggregate(t, args)
	case n.Type.IsReference():
		result = g.op(spirv.OpBitcast, t, args[0])
	case n.Type.IsMatrix():
		result = g.relax(g.constructMatrix(t, args, p), p)
	case n.Type.IsCoopMatrix():
		result = g.constructCoopMatrix(t, args[0])
	case n.Type.Kind.IsBasic():
		result = g.constructVector(t, args, p)
	case len(args) == 1 && g.typeOf(args[0]) == t:
		result = args[0]
	default:
		return g.unsupported(n, "a constructor of type "+n.Type.String())
	}
	return g.nonUniform(result, n.Qual.Flags)
}

func (g *generator) constructAggregate(t id, parts []id) id {
	for i, part := range parts {
		parts[i] = g.relayout(part, g.memberType(t, i))
	}
	return g.construct(t, parts...)
}

func (g *generator) constructCoopMatrix(t, x id) id {
	switch from := g.typeOf(x); {
	case !g.isCoopMatrix(from):
		return g.construct(t, x)
	case from == t:
		return x
	case g.elemType(from) != g.elemType(t):
		return g.convertTo(x, t)
	default:
		g.declareChangeOfUse(from, t)
		return g.op(spirv.OpCooperativeMatrixConvertNV, t, x)
	}
}

// constructVector builds a vector, or a scalar from the first component of its argument.
func (g *generator) constructVector(t id, args []id, p types.Precision) id {
	if first := g.typeOf(args[0]); len(args) == 1 {
		switch {
		case first == t:
			return args[0]
		case g.opOf(first) != g.opOf(t) && g.isVector(first) && g.isVector(t) && g.count(first) == g.count(t):
			return g.op(spirv.OpBitcast, t, args[0]) // between a long and a cooperative vector
		case g.isScalar(first):
			return g.relax(g.smear(args[0], t), p)
		}
	}
	parts := g.appendScalars(make([]id, 0, 4), args, g.count(t), p)
	if g.isScalar(t) {
		return parts[0]
	}
	return g.relax(g.construct(t, parts...), p)
}

// appendScalars takes the arguments apart until there are n scalars.
func (g *generator) appendScalars(scalars, args []id, n int, p types.Precision) []id {
	for _, arg := range args {
		t := g.typeOf(arg)
		size, rows := g.count(t), 0
		if g.isMatrix(t) {
			rows = g.count(g.elemType(t))
			size *= rows
		}
		for i := range min(size, n-len(scalars)) {
			switch {
			case g.isScalar(t):
				scalars = append(scalars, arg)
			case rows != 0:
				scalars = append(scalars, g.extract(g.scalarOf(t), arg, uint32(i/rows), uint32(i%rows)))
			default:
				scalars = append(scalars, g.relax(g.part(arg, i), p))
			}
		}
	}
	return scalars
}

func (g *generator) constructMatrix(t id, args []id, p types.Precision) id {
	column, first := g.elemType(t), g.typeOf(args[0])
	cols, rows := g.count(t), g.count(column)
	switch {
	case g.isMatrix(first) && g.count(first) >= cols && g.count(g.elemType(first)) >= rows:
		return g.shrinkMatrix(t, args[0], p)
	case first == column && len(args) == cols && slices.Min(args) == slices.Max(args):
		return g.construct(t, args...)
	}
	one, zero := g.numberConst(g.kindOf(t), 1), g.numberConst(g.kindOf(t), 0)
	if len(args) == 1 && g.isScalar(first) {
		one = args[0]
	}
	var cells [16]id
	for i := range cols * rows {
		cells[i] = choose(i/rows == i%rows, one, zero)
	}
	switch {
	case g.isMatrix(first) && len(args) == 1:
		for c := range min(cols, g.count(first)) {
			for r := range min(rows, g.count(g.elemType(first))) {
				cells[c*rows+r] = g.relax(g.extract(g.scalarOf(t), args[0], uint32(c), uint32(r)), p)
			}
		}
	case len(args) > 1 || !g.isScalar(first):
		g.appendScalars(cells[:0], args, cols*rows, p)
	}
	columns := make([]id, 0, 4)
	for c := range cols {
		columns = append(columns, g.relax(g.construct(column, cells[c*rows:][:rows]...), p))
	}
	return g.construct(t, columns...)
}

// shrinkMatrix keeps the upper left corner of a matrix.
func (g *generator) shrinkMatrix(t, matrix id, p types.Precision) id {
	column, columns := g.elemType(t), make([]id, 0, 4)
	for c := range g.count(t) {
		x := g.relax(g.part(matrix, c), p)
		if g.typeOf(x) != column {
			x = g.relax(g.swizzle(column, x, []uint8{0, 1, 2, 3}[:g.count(column)]), p)
		}
		columns = append(columns, x)
	}
	return g.construct(t, columns...)
}

func (g *generator) combineSampler(n *ast.Node) id {
	g.noteDepthTexture(n.Args[0])
	texture := g.value(n.Args[0])
	sampler := g.value(n.Args[1])
	t := g.nodeType(n)
	if g.opOf(t) != spirv.OpTypeSampledImage { // a buffer is never sampled
		return texture
	}
	return g.nonUniform(g.op(spirv.OpSampledImage, t, texture, sampler), variation(n))
}

// variation returns NonUniform if invocations may differ in the image or sampler n.
// Vulkan's VUID-RuntimeSpirv-None-10148 wants that mark on the combination of the two.
func variation(n *ast.Node) types.Flags {
	flags := n.Qual.Flags
	if n.Op == ast.OpConstructSampler {
		flags |= n.Args[0].Qual.Flags | n.Args[1].Qual.Flags
	}
	return flags & types.NonUniform
}

// noteDepthTexture makes a texture a depth image if its first use is with a
// shadow sampler, as in glslang's modules. One that is passed to a function must keep the parameter's type.
func (g *generator) noteDepthTexture(n *ast.Node) {
	if n.Op != ast.OpSymbol || !n.Type.Sampler.Shadow || n.Var.Type.Sampler.Shadow || g.unit.Dialect.OpaqueValues {
		return
	}
	passes := func(call *ast.Node) bool {
		return slices.ContainsFunc(call.Args, func(arg *ast.Node) bool { return arg.Var == n.Var })
	}
	hasCallThatPasses := func(f *ast.Node) bool { return f.Op == ast.OpFunction && slices.ContainsFunc(f.Func.Calls, passes) }
	if _, known := g.knownVariable(n.Var); !known && !slices.ContainsFunc(g.unit.Body, hasCallThatPasses) && !slices.ContainsFunc(g.unit.GlobalCalls, passes) {
		n.Var.Type = n.Type
	}
}

// inCurrentBlock combines a texture and a sampler again if a later argument has
// branched, since the result is valid only in its own block.
func (g *generator) inCurrentBlock(x id, n *ast.Node) id {
	d := g.ids[x]
	if d.op != spirv.OpSampledImage || int32(d.at) > g.fn.current().start {
		return x
	}
	return g.nonUniform(g.op(spirv.OpSampledImage, d.typ, g.localOperands(x)[:2]...), variation(n))
}
