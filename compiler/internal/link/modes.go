package link

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// agree merges a setting that at most one value may be given for.
func agree[T comparable](s *Stage, name string, into *T, from T) {
	var unset T
	if *into != unset && from != unset && *into != from {
		s.diags.Errorf(s.place(), "the files of the %s stage give different layouts for %s", s.Stage, name)
	}
	*into = cmp.Or(*into, from)
}

func (s *Stage) mergeModes(from *ast.Modes) {
	m := &s.Modes
	for i, axis := range [...]string{"x", "y", "z"} {
		agree(s, "local_size_"+axis, &m.LocalSize[i], from.LocalSize[i])
		agree(s, "shading_rate_"+axis+"QCOM", &m.TileShadingRate[i], from.TileShadingRate[i])
		agree(s, "local_size_"+axis+"_id", &m.LocalSizeID[i], from.LocalSizeID[i])
	}
	agree(s, "the derivative group", &m.Derivatives, from.Derivatives)
	agree(s, "invocations", &m.Invocations, from.Invocations)
	agree(s, "the number of vertices", &m.Vertices, from.Vertices)
	agree(s, "max_primitives", &m.Primitives, from.Primitives)
	agree(s, "the input primitive", &m.InputPrimitive, from.InputPrimitive)
	agree(s, "the output primitive", &m.OutputPrimitive, from.OutputPrimitive)
	agree(s, "the vertex spacing", &m.Spacing, from.Spacing)
	agree(s, "the triangle order", &m.Winding, from.Winding)
	agree(s, "num_views", &m.NumViews, from.NumViews)
	agree(s, "gl_FragDepth", &m.Depth, from.Depth)
	agree(s, "the stencil reference", &m.Stencil, from.Stencil)
	agree(s, "the interlock", &m.Interlock, from.Interlock)
	for i, buffer := range from.XfbStrides {
		into := &m.XfbStrides[i]
		agree(s, "xfb_stride", &into.Declared, buffer.Declared)
		into.Implicit, into.Align = max(into.Implicit, buffer.Implicit), max(into.Align, buffer.Align)
	}
	if m.FragCoordRedeclared && from.FragCoordRedeclared &&
		(m.OriginUpperLeft != from.OriginUpperLeft || m.PixelCenterInteger != from.PixelCenterInteger) {
		s.diags.Errorf(s.place(), "the files of the fragment stage give different layouts for gl_FragCoord")
	}
	theirs := switches(from)
	for i, on := range switches(m) {
		*on = *on || *theirs[i]
	}
	m.OpacityMicromaps = cmp.Or(m.OpacityMicromaps, from.OpacityMicromaps)
	m.BlendEquations |= from.BlendEquations
	m.SpirvExtensions = append(m.SpirvExtensions, from.SpirvExtensions...)
	m.SpirvCapabilities = append(m.SpirvCapabilities, from.SpirvCapabilities...)
	m.SpirvExecutionModes = append(m.SpirvExecutionModes, from.SpirvExecutionModes...)
}

// switches lists the modes that any one file turns on for its stage.
func switches(m *ast.Modes) []*bool {
	return []*bool{
		&m.PointMode, &m.MultiStream, &m.Xfb, &m.OriginUpperLeft, &m.PixelCenterInteger, &m.FragCoordRedeclared,
		&m.EarlyFragmentTests, &m.EarlyAndLateFragmentTests, &m.PostDepthCoverage, &m.DepthReplacing,
		&m.StencilReplacing, &m.OverrideCoverage, &m.Passthrough, &m.PrimitiveCulling,
		&m.NonCoherentColorRead, &m.NonCoherentDepthRead, &m.NonCoherentStencilRead, &m.NonCoherentTileRead,
		&m.SubgroupUniformControlFlow, &m.MaximallyReconverges, &m.QuadDerivatives, &m.FullQuads,
		&m.UseStorageBuffer, &m.UseVulkanMemoryModel, &m.UseVariablePointers, &m.UseReplicatedComposites,
		&m.Use64BitIndexing, &m.PromoteUint32Indices, &m.UsesBufferReferences, &m.InvariantAll,
	}
}

// checkModes requires the layouts that the stage cannot do without, and fills in defaults.
func (s *Stage) checkModes() {
	m := &s.Modes
	need := func(given bool, what string) {
		if !given {
			s.diags.Errorf(s.place(), "the %s stage must declare %s", s.Stage, what)
		}
	}
	m.Invocations = cmp.Or(m.Invocations, types.Some(1))
	switch s.Stage {
	case ast.TessControl:
		need(m.Vertices.IsSet(), "the size of its output patch, as in 'layout(vertices = 3) out;'")
	case ast.TessEvaluation:
		if !s.Dialect.SharedTessellatorModes {
			need(m.InputPrimitive != ast.NoPrimitive, "its input primitive, as in 'layout(triangles) in;'")
			m.Spacing, m.Winding = cmp.Or(m.Spacing, ast.EqualSpacing), cmp.Or(m.Winding, ast.CounterClockwise)
		}
	case ast.Geometry:
		need(m.InputPrimitive != ast.NoPrimitive, "its input primitive, as in 'layout(triangles) in;'")
		need(m.OutputPrimitive != ast.NoPrimitive, "its output primitive, as in 'layout(triangle_strip) out;'")
		need(m.Vertices.IsSet(), "the most vertices that it emits, as in 'layout(max_vertices = 3) out;'")
	case ast.Fragment:
		need(m.EarlyFragmentTests || !m.PostDepthCoverage, "early_fragment_tests, since it declares post_depth_coverage")
	case ast.Mesh:
		need(m.OutputPrimitive != ast.NoPrimitive, "its output primitive, as in 'layout(triangles) out;'")
		need(m.Vertices.IsSet(), "the most vertices that it emits, as in 'layout(max_vertices = 64) out;'")
		need(m.Primitives.IsSet(), "the most primitives that it emits, as in 'layout(max_primitives = 64) out;'")
	}
	for i := 0; m.Xfb && i < len(m.XfbStrides); i++ {
		if buffer := &m.XfbStrides[i]; *buffer != (ast.XfbStride{}) {
			s.fixStride(i, buffer)
		}
	}
}

const maxXfbStride = builtin.MaxTransformFeedbackInterleavedComponents * 4

func (s *Stage) fixStride(number int, buffer *ast.XfbStride) {
	align := max(buffer.Align, 1)
	needed := types.RoundUp(buffer.Implicit, align)
	buffer.Declared = cmp.Or(buffer.Declared, types.Some(needed))
	switch stride := buffer.Declared.Int(); {
	case stride < needed:
		s.diags.Errorf(s.place(), "xfb_buffer %d has a stride of %d, but its outputs need %d", number, stride, needed)
	case stride%align != 0:
		s.diags.Errorf(s.place(), "xfb_buffer %d has a stride of %d, which must be a multiple of %d", number, stride, align)
	case stride > maxXfbStride:
		s.diags.Errorf(s.place(), "xfb_buffer %d has a stride of %d: the limit is %d", number, stride, maxXfbStride)
	}
}
