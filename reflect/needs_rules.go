package reflect

// This file holds the needs that no capability names and that declarations give. A number
// such as 06340 is that of a valid usage statement under "Runtime SPIR-V Validation".

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (p *Pipeline) applyRules(s *needSet) {
	if p.longerOutputs {
		s.feature("maintenance4") // 06817
	}
	if slices.ContainsFunc(p.Bindings, func(b LayoutBinding) bool { return b.Descriptor == Mutable }) {
		s.feature("mutableDescriptorType") // VUID-VkDescriptorSetLayoutCreateInfo-mutableDescriptorType-04595
	}
	layouts := layoutNamer{}
	for _, shader := range p.Shaders {
		for _, name := range shader.Module.features {
			s.feature(name)
		}
		for _, b := range shader.Module.buffers {
			s.buffer(b, layouts, shader.Module.Capabilities)
		}
		for _, b := range shader.Module.Bindings {
			s.formatless(b)
		}
		s.stage(shader.Entry)
		for _, b := range shader.Entry.Bindings {
			if b.Used {
				s.binding(b, shader.Entry.Stage)
			}
		}
	}
}

// addImplied adds the needs that follow from others.
func (s *needSet) addImplied(p *Pipeline) {
	if slices.Contains(p.Capabilities, spirv.CapabilityDrawParameters) {
		s.feature(drawParameters)
	}
	if s.hasFeature("variablePointers") { // VUID-VkPhysicalDeviceVariablePointersFeatures-variablePointers-01431
		s.feature("variablePointersStorageBuffer")
	}
	for _, shader := range p.Shaders {
		if shader.Module.deviceScope && s.hasFeature("vulkanMemoryModel") { // 06265, whichever stage asked for the model
			s.feature("vulkanMemoryModelDeviceScope")
		}
	}
	// 09218, and VUID-VkGraphicsPipelineCreateInfo-TessellationEvaluation-07723 and -Geometry-08776.
	if last := p.lastBeforeFragment(); last != nil && p.drawsPoints(last) && !last.builtIn(spirv.BuiltInPointSize, spirv.StorageClassOutput).used &&
		(last.Stage == Mesh || s.hasFeature("shaderTessellationAndGeometryPointSize")) {
		s.feature("maintenance5")
	}
}

// lastBeforeFragment returns the stage that feeds the rasterizer, or nil.
func (p *Pipeline) lastBeforeFragment() *EntryPoint {
	for _, stage := range [...]Stage{Mesh, Geometry, TessEvaluation, Vertex} {
		if i := p.index(stage); i >= 0 {
			return p.Shaders[i].Entry
		}
	}
	return nil
}

func (p *Pipeline) drawsPoints(last *EntryPoint) bool {
	if last.Stage == TessEvaluation {
		return p.tessellationMode(spirv.ExecutionModePointMode) != 0
	}
	return last.hasMode(spirv.ExecutionModeOutputPoints)
}

// modeFeatures pairs execution modes with their features: 06434, 06379, 06767 to 06773,
// and the description of shaderMaximalReconvergence.
var modeFeatures = [...]struct {
	mode    spirv.ExecutionMode
	feature string
}{
	{spirv.ExecutionModeLocalSizeId, "maintenance4"},
	{spirv.ExecutionModeSubgroupUniformControlFlowKHR, "shaderSubgroupUniformControlFlow"},
	{spirv.ExecutionModeMaximallyReconvergesKHR, "shaderMaximalReconvergence"},
	{spirv.ExecutionModeEarlyAndLateFragmentTestsAMD, "shaderEarlyAndLateFragmentTests"},
	{spirv.ExecutionModeStencilRefUnchangedFrontAMD, "shaderEarlyAndLateFragmentTests"},
	{spirv.ExecutionModeStencilRefUnchangedBackAMD, "shaderEarlyAndLateFragmentTests"},
	{spirv.ExecutionModeStencilRefGreaterFrontAMD, "shaderEarlyAndLateFragmentTests"},
	{spirv.ExecutionModeStencilRefGreaterBackAMD, "shaderEarlyAndLateFragmentTests"},
	{spirv.ExecutionModeStencilRefLessFrontAMD, "shaderEarlyAndLateFragmentTests"},
	{spirv.ExecutionModeStencilRefLessBackAMD, "shaderEarlyAndLateFragmentTests"},
}

func (s *needSet) stage(e *EntryPoint) {
	switch e.Stage { // VUID-VkPipelineShaderStageCreateInfo-stage-00704, 00705, 02091 and 02092
	case Geometry:
		s.feature("geometryShader")
	case TessControl, TessEvaluation:
		s.feature("tessellationShader")
	case Mesh:
		s.feature("meshShader")
	case Task:
		s.feature("taskShader")
	}
	for _, m := range modeFeatures {
		if e.hasMode(m.mode) {
			s.feature(m.feature)
		}
	}
	// The second source reaches the blender only through factors that need the feature.
	if e.Stage == Fragment && slices.ContainsFunc(e.Outputs, func(v Variable) bool { return v.Index > 0 }) {
		s.feature("dualSrcBlend")
	}
	if rate := e.builtIn(spirv.BuiltInPrimitiveShadingRateKHR, spirv.StorageClassOutput); rate.used || rate.declared && e.Stage == Mesh {
		s.feature("primitiveFragmentShadingRate")
		if e.model == spirv.ExecutionModelMeshEXT { // VUID-PrimitiveShadingRateKHR-PrimitiveShadingRateKHR-12275
			s.feature("primitiveFragmentShadingRateMeshShader")
		}
	}
}

func (s *needSet) binding(b Binding, stage Stage) {
	storage := b.Descriptor == StorageImage || b.Descriptor == StorageTexelBuffer || b.Descriptor == StorageBuffer
	switch {
	case !storage || b.Access&ReadOnly != 0:
	case stage == Fragment:
		s.feature("fragmentStoresAndAtomics") // 06340
	case stage&vertexStages != 0:
		s.feature("vertexPipelineStoresAndAtomics") // 06341
	}
	if b.Descriptor == AccelerationStructure && s.hasExtension("VK_KHR_acceleration_structure") {
		s.feature("accelerationStructure") // without which none can be made to fill the binding
	}
}

// formatless follows 07954 and 07955, which hold for unused variables too.
func (s *needSet) formatless(b Binding) {
	if b.Descriptor != StorageImage && b.Descriptor != StorageTexelBuffer || b.Type.Base().Image.Format != spirv.ImageFormatUnknown || s.minor >= 3 {
		return
	}
	if b.Access&ReadOnly == 0 {
		s.feature("shaderStorageImageWriteWithoutFormat")
	}
	if b.Access&WriteOnly == 0 {
		s.feature("shaderStorageImageReadWithoutFormat")
	}
}

// A buffer is a type with an explicit layout, and where it lies.
type buffer struct {
	*Type
	class       spirv.StorageClass
	bufferBlock bool // a storage buffer, although its class is Uniform
}

// buffer follows "Standard Buffer Layout", and asks for the least that allows the offsets.
func (s *needSet) buffer(b buffer, layouts layoutNamer, capabilities []spirv.Capability) {
	allows := func(layout Layout) bool { return layouts.fit(b.Type, layout).valid() }
	uniform := b.class == spirv.StorageClassUniform && !b.bufferBlock
	standard := Std430
	if uniform {
		standard = Std140
	}
	switch {
	case allows(standard):
	case uniform && allows(relaxedStd140), !uniform && allows(Relaxed):
		s.extensionOrCore("VK_KHR_relaxed_block_layout")
	case uniform && allows(Relaxed):
		s.feature("uniformBufferStandardLayout") // whose Vulkan 1.1 has relaxed layout
	case b.class == spirv.StorageClassWorkgroup:
		s.feature("workgroupMemoryExplicitLayoutScalarBlockLayout")
	default:
		s.feature("scalarBlockLayout")
	}
	if uniform && b.RuntimeArray() != nil {
		s.feature("shaderUniformBufferUnsizedArray") // 11806
	}
	if !slices.Contains(capabilities, spirv.CapabilityUntypedPointersKHR) {
		s.narrowStorage(b.class, layouts.fit(b.Type, standard).sizes)
	}
}

// narrowStorage follows 06328 to 06333, 10756, 10757 and 11161. A module whose narrow
// types come with arithmetic need not declare the capabilities for storing them.
// The validation layer holds a BufferBlock to the rules of its class, Uniform.
func (s *needSet) narrowStorage(class spirv.StorageClass, sizes int) {
	bytes, halves := "storageBuffer8BitAccess", "storageBuffer16BitAccess"
	switch class {
	case spirv.StorageClassUniform:
		bytes, halves = "uniformAndStorageBuffer8BitAccess", "uniformAndStorageBuffer16BitAccess"
	case spirv.StorageClassPushConstant:
		bytes, halves = "storagePushConstant8", "storagePushConstant16"
	case spirv.StorageClassWorkgroup:
		bytes, halves = "workgroupMemoryExplicitLayout8BitAccess", "workgroupMemoryExplicitLayout16BitAccess"
	}
	if sizes&1 != 0 {
		s.feature(bytes)
	}
	if sizes&2 != 0 {
		s.feature(halves)
	}
}
