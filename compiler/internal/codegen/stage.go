package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

var executionModels = [ast.StageCount]spirv.ExecutionModel{
	ast.Vertex:         spirv.ExecutionModelVertex,
	ast.TessControl:    spirv.ExecutionModelTessellationControl,
	ast.TessEvaluation: spirv.ExecutionModelTessellationEvaluation,
	ast.Geometry:       spirv.ExecutionModelGeometry,
	ast.Fragment:       spirv.ExecutionModelFragment,
	ast.Compute:        spirv.ExecutionModelGLCompute,
	ast.RayGeneration:  spirv.ExecutionModelRayGenerationKHR,
	ast.Intersection:   spirv.ExecutionModelIntersectionKHR,
	ast.AnyHit:         spirv.ExecutionModelAnyHitKHR,
	ast.ClosestHit:     spirv.ExecutionModelClosestHitKHR,
	ast.Miss:           spirv.ExecutionModelMissKHR,
	ast.Callable:       spirv.ExecutionModelCallableKHR,
	ast.Task:           spirv.ExecutionModelTaskEXT,
	ast.Mesh:           spirv.ExecutionModelMeshEXT,
}

func (g *generator) executionModel() spirv.ExecutionModel {
	if stage := g.unit.Stage; (stage == ast.Task || stage == ast.Mesh) && g.usesNVMesh() {
		return choose(stage == ast.Task, spirv.ExecutionModelTaskNV, spirv.ExecutionModelMeshNV)
	}
	return executionModels[g.unit.Stage]
}

func isRayTracing(s ast.Stage) bool { return s >= ast.RayGeneration && s <= ast.Callable }

func (g *generator) usesNVMesh() bool { return !g.hasExtension("GL_EXT_mesh_shader") }

func (g *generator) useMeshShading() {
	if g.usesNVMesh() {
		g.feature(spirv.CapabilityMeshShadingNV, "SPV_NV_mesh_shader")
	} else {
		g.feature(spirv.CapabilityMeshShadingEXT, "SPV_EXT_mesh_shader")
	}
}

// mode declares an execution mode, once.
func (g *generator) mode(mode spirv.ExecutionMode, literals ...uint32) {
	g.modeAs(spirv.OpExecutionMode, mode, literals)
}

func (g *generator) modeAs(op spirv.Op, mode spirv.ExecutionMode, operands []uint32) {
	for rest := g.modes; len(rest) > 0; rest = rest[rest[0]>>16:] {
		if rest[2] == uint32(mode) && slices.Equal(rest[3:rest[0]>>16], operands) {
			return
		}
	}
	g.modes = append(append(g.modes, opcodeWord(op, len(operands)+2), g.entry.id, uint32(mode)), operands...)
}

// A stageMode is an execution mode with what it needs. Zero values stand for
// nothing: the mode 0 has an operand, and the capability 0 is implied.
type stageMode struct {
	mode       spirv.ExecutionMode
	capability spirv.Capability
	extension  string
}

func (g *generator) declareMode(wanted bool, m stageMode) {
	if wanted {
		g.declareWanted(m)
	}
}

func (g *generator) declareWanted(m stageMode) {
	if m.mode != 0 {
		g.mode(m.mode)
	}
	if m.capability != 0 {
		g.capability(m.capability)
	}
	if m.extension != "" {
		g.extension(m.extension)
	}
}

func (g *generator) modeIf(wanted bool, mode spirv.ExecutionMode) {
	g.declareMode(wanted, stageMode{mode: mode})
}

// modeIfAny takes a mode from a table, where 0 stands for none.
func (g *generator) modeIfAny(mode spirv.ExecutionMode) { g.modeIf(true, mode) }

// declareStage declares the capabilities and execution modes of the stage as a whole.
func (g *generator) declareStage() {
	m := &g.unit.Modes
	if m.UsesBufferReferences {
		g.useBufferAddresses()
	}
	g.declareMode(m.UseVulkanMemoryModel, stageMode{capability: spirv.CapabilityVulkanMemoryModel})
	g.declareMode(m.UseVariablePointers, stageMode{capability: spirv.CapabilityVariablePointers})
	g.declareMode(m.PrimitiveCulling, stageMode{capability: spirv.CapabilityRayTraversalPrimitiveCullingKHR})
	g.declareMode(m.Xfb, stageMode{spirv.ExecutionModeXfb, spirv.CapabilityTransformFeedback, ""})
	g.declareMode(m.SubgroupUniformControlFlow,
		stageMode{spirv.ExecutionModeSubgroupUniformControlFlowKHR, 0, "SPV_KHR_subgroup_uniform_control_flow"})
	g.declareMode(m.MaximallyReconverges, stageMode{spirv.ExecutionModeMaximallyReconvergesKHR, 0, "SPV_KHR_maximal_reconvergence"})
	g.declareMode(m.QuadDerivatives, stageMode{spirv.ExecutionModeQuadDerivativesKHR, spirv.CapabilityQuadControlKHR, "SPV_KHR_quad_control"})
	g.declareMode(m.FullQuads, stageMode{spirv.ExecutionModeRequireFullQuadsKHR, spirv.CapabilityQuadControlKHR, "SPV_KHR_quad_control"})
	g.declareMode(m.Use64BitIndexing,
		stageMode{spirv.ExecutionModeShader64BitIndexingEXT, spirv.CapabilityShader64BitIndexingEXT, "SPV_EXT_shader_64bit_indexing"})
	if m.OpacityMicromaps != nil {
		g.feature(spirv.CapabilityRayTracingOpacityMicromapExecutionModeKHR, "SPV_KHR_opacity_micromap")
		g.modeAs(spirv.OpExecutionModeId, spirv.ExecutionModeOpacityMicromapIdKHR, []id{g.variable(m.OpacityMicromaps).id})
	}
	g.declareTileShading(m)
	switch g.unit.Stage {
	case ast.Vertex:
		g.capability(spirv.CapabilityShader)
	case ast.TessControl, ast.TessEvaluation:
		g.declareTessellation(m)
	case ast.Geometry:
		g.declareGeometry(m)
	case ast.Fragment:
		g.declareFragment(m)
	case ast.Compute:
		g.capability(spirv.CapabilityShader)
		g.declareWorkgroup(m)
	case ast.Task, ast.Mesh:
		g.declareMesh(m)
	default:
		g.declareRayTracing()
	}
	g.declareSpirvRequirements(m)
}

var primitiveModes = [...]struct{ input, output, tessellated spirv.ExecutionMode }{
	ast.Points:             {input: spirv.ExecutionModeInputPoints, output: spirv.ExecutionModeOutputPoints},
	ast.Lines:              {input: spirv.ExecutionModeInputLines, output: spirv.ExecutionModeOutputLinesEXT},
	ast.LinesAdjacency:     {input: spirv.ExecutionModeInputLinesAdjacency},
	ast.LineStrip:          {output: spirv.ExecutionModeOutputLineStrip},
	ast.Triangles:          {spirv.ExecutionModeTriangles, spirv.ExecutionModeOutputTrianglesEXT, spirv.ExecutionModeTriangles},
	ast.TrianglesAdjacency: {input: spirv.ExecutionModeInputTrianglesAdjacency},
	ast.TriangleStrip:      {output: spirv.ExecutionModeOutputTriangleStrip},
	ast.Quads:              {tessellated: spirv.ExecutionModeQuads},
	ast.Isolines:           {tessellated: spirv.ExecutionModeIsolines},
}

func (g *generator) declareTessellation(m *ast.Modes) {
	g.capability(spirv.CapabilityTessellation)
	primitive := m.InputPrimitive
	if g.unit.Stage == ast.TessControl {
		g.mode(spirv.ExecutionModeOutputVertices, uint32(m.Vertices.Or(-1)))
		primitive = m.OutputPrimitive
	}
	g.modeIfAny(primitiveModes[primitive].tessellated)
	g.modeIf(m.Spacing == ast.EqualSpacing, spirv.ExecutionModeSpacingEqual)
	g.modeIf(m.Spacing == ast.FractionalEvenSpacing, spirv.ExecutionModeSpacingFractionalEven)
	g.modeIf(m.Spacing == ast.FractionalOddSpacing, spirv.ExecutionModeSpacingFractionalOdd)
	g.modeIf(m.Winding == ast.Clockwise, spirv.ExecutionModeVertexOrderCw)
	g.modeIf(m.Winding == ast.CounterClockwise, spirv.ExecutionModeVertexOrderCcw)
	g.modeIf(m.PointMode, spirv.ExecutionModePointMode)
}

func (g *generator) declareGeometry(m *ast.Modes) {
	g.capability(spirv.CapabilityGeometry)
	g.modeIfAny(primitiveModes[m.InputPrimitive].input)
	g.mode(spirv.ExecutionModeInvocations, uint32(m.Invocations.Or(1)))
	g.modeIfAny(primitiveModes[m.OutputPrimitive].output)
	g.mode(spirv.ExecutionModeOutputVertices, uint32(m.Vertices.Or(-1)))
}

var depthModes = [...]spirv.ExecutionMode{
	ast.DepthGreater:   spirv.ExecutionModeDepthGreater,
	ast.DepthLess:      spirv.ExecutionModeDepthLess,
	ast.DepthUnchanged: spirv.ExecutionModeDepthUnchanged,
}

var stencilModes = [...]spirv.ExecutionMode{
	ast.StencilUnchangedFront: spirv.ExecutionModeStencilRefUnchangedFrontAMD,
	ast.StencilGreaterFront:   spirv.ExecutionModeStencilRefGreaterFrontAMD,
	ast.StencilLessFront:      spirv.ExecutionModeStencilRefLessFrontAMD,
	ast.StencilUnchangedBack:  spirv.ExecutionModeStencilRefUnchangedBackAMD,
	ast.StencilGreaterBack:    spirv.ExecutionModeStencilRefGreaterBackAMD,
	ast.StencilLessBack:       spirv.ExecutionModeStencilRefLessBackAMD,
}

const interlockExtension = "SPV_EXT_fragment_shader_interlock"

var interlockModes = [...]stageMode{
	ast.PixelInterlockOrdered:         {spirv.ExecutionModePixelInterlockOrderedEXT, spirv.CapabilityFragmentShaderPixelInterlockEXT, interlockExtension},
	ast.PixelInterlockUnordered:       {spirv.ExecutionModePixelInterlockUnorderedEXT, spirv.CapabilityFragmentShaderPixelInterlockEXT, interlockExtension},
	ast.SampleInterlockOrdered:        {spirv.ExecutionModeSampleInterlockOrderedEXT, spirv.CapabilityFragmentShaderSampleInterlockEXT, interlockExtension},
	ast.SampleInterlockUnordered:      {spirv.ExecutionModeSampleInterlockUnorderedEXT, spirv.CapabilityFragmentShaderSampleInterlockEXT, interlockExtension},
	ast.ShadingRateInterlockOrdered:   {spirv.ExecutionModeShadingRateInterlockOrderedEXT, spirv.CapabilityFragmentShaderShadingRateInterlockEXT, interlockExtension},
	ast.ShadingRateInterlockUnordered: {spirv.ExecutionModeShadingRateInterlockUnorderedEXT, spirv.CapabilityFragmentShaderShadingRateInterlockEXT, interlockExtension},
}

func (g *generator) declareFragment(m *ast.Modes) {
	const tileImage = "SPV_EXT_shader_tile_image"
	g.capability(spirv.CapabilityShader)
	g.modeIf(m.PixelCenterInteger, spirv.ExecutionModePixelCenterInteger)
	g.mode(choose(m.OriginUpperLeft, spirv.ExecutionModeOriginUpperLeft, spirv.ExecutionModeOriginLowerLeft))
	g.modeIf(m.EarlyFragmentTests, spirv.ExecutionModeEarlyFragmentTests)
	g.declareMode(m.EarlyAndLateFragmentTests,
		stageMode{spirv.ExecutionModeEarlyAndLateFragmentTestsAMD, 0, "SPV_AMD_shader_early_and_late_fragment_tests"})
	g.declareMode(m.PostDepthCoverage,
		stageMode{spirv.ExecutionModePostDepthCoverage, spirv.CapabilitySampleMaskPostDepthCoverage, "SPV_KHR_post_depth_coverage"})
	g.declareMode(m.NonCoherentColorRead,
		stageMode{spirv.ExecutionModeNonCoherentColorAttachmentReadEXT, spirv.CapabilityTileImageColorReadAccessEXT, tileImage})
	g.declareMode(m.NonCoherentDepthRead,
		stageMode{spirv.ExecutionModeNonCoherentDepthAttachmentReadEXT, spirv.CapabilityTileImageDepthReadAccessEXT, tileImage})
	g.declareMode(m.NonCoherentStencilRead,
		stageMode{spirv.ExecutionModeNonCoherentStencilAttachmentReadEXT, spirv.CapabilityTileImageStencilReadAccessEXT, tileImage})
	g.modeIf(m.DepthReplacing, spirv.ExecutionModeDepthReplacing)
	g.modeIf(m.StencilReplacing, spirv.ExecutionModeStencilRefReplacingEXT)
	g.modeIfAny(depthModes[m.Depth])
	g.modeIfAny(stencilModes[m.Stencil])
	g.declareMode(true, interlockModes[m.Interlock])
}

func (g *generator) declareWorkgroup(m *ast.Modes) {
	switch {
	case m.TileShadingRate != [3]types.Number{}: // which fixes the size
	case g.atLeast(6) && (m.LocalSizeID != [3]types.Number{} || g.unit.Stage != ast.Compute):
		size := g.workgroupSize()
		g.modeAs(spirv.OpExecutionModeId, spirv.ExecutionModeLocalSizeId, size[:])
	default:
		g.mode(spirv.ExecutionModeLocalSize, uint32(m.LocalSize[0].Or(1)), uint32(m.LocalSize[1].Or(1)), uint32(m.LocalSize[2].Or(1)))
	}
	extension := choose(g.hasExtension("GL_KHR_compute_shader_derivatives"), "SPV_KHR_compute_shader_derivatives", "SPV_NV_compute_shader_derivatives")
	g.declareMode(m.Derivatives == ast.DerivativeQuads,
		stageMode{spirv.ExecutionModeDerivativeGroupQuadsKHR, spirv.CapabilityComputeDerivativeGroupQuadsKHR, extension})
	g.declareMode(m.Derivatives == ast.DerivativeLinear,
		stageMode{spirv.ExecutionModeDerivativeGroupLinearKHR, spirv.CapabilityComputeDerivativeGroupLinearKHR, extension})
}

func (g *generator) declareTileShading(m *ast.Modes) {
	const extension = "SPV_QCOM_tile_shading"
	g.declareMode(m.NonCoherentTileRead, stageMode{spirv.ExecutionModeNonCoherentTileAttachmentReadQCOM, spirv.CapabilityTileShadingQCOM, extension})
	if rate := m.TileShadingRate; rate != [3]types.Number{} {
		g.feature(spirv.CapabilityTileShadingQCOM, extension)
		g.mode(spirv.ExecutionModeTileShadingRateQCOM, uint32(rate[0].Or(1)), uint32(rate[1].Or(1)), uint32(rate[2].Or(1)))
	}
}

func (g *generator) declareMesh(m *ast.Modes) {
	g.useMeshShading()
	g.declareWorkgroup(m)
	if g.unit.Stage == ast.Mesh {
		g.mode(spirv.ExecutionModeOutputVertices, uint32(m.Vertices.Or(-1)))
		g.mode(spirv.ExecutionModeOutputPrimitivesEXT, uint32(m.Primitives.Or(-1)))
		g.modeIfAny(primitiveModes[m.OutputPrimitive].output)
	}
}

func (g *generator) declareRayTracing() {
	if g.hasExtension("GL_NV_ray_tracing") {
		g.feature(spirv.CapabilityRayTracingNV, "SPV_NV_ray_tracing")
	} else {
		g.feature(spirv.CapabilityRayTracingKHR, "SPV_KHR_ray_tracing")
	}
	if g.unit.Stage == ast.RayGeneration || g.unit.Stage == ast.Callable {
		return
	}
	if g.hasExtension("GL_EXT_ray_cull_mask") {
		g.feature(spirv.CapabilityRayCullMaskKHR, "SPV_KHR_ray_cull_mask")
	}
	if g.hasExtension("GL_EXT_ray_tracing_position_fetch") {
		g.feature(spirv.CapabilityRayTracingPositionFetchKHR, "SPV_KHR_ray_tracing_position_fetch")
	}
}
