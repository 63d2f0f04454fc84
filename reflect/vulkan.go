package reflect

import (
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Stage is a shader stage or a set of them, with the values of VkShaderStageFlags.
type Stage uint32

// The shader stages.
const (
	Vertex Stage = 1 << iota
	TessControl
	TessEvaluation
	Geometry
	Fragment
	Compute
	Task
	Mesh
	RayGeneration
	AnyHit
	ClosestHit
	Miss
	Intersection
	Callable
)

var stageNames = [...]string{
	"vertex", "tess-control", "tess-evaluation", "geometry", "fragment", "compute", "task", "mesh",
	"ray-generation", "any-hit", "closest-hit", "miss", "intersection", "callable",
}

// String returns the names of the stages in s, joined by "|".
func (s Stage) String() string { return flagNames(uint32(s), stageNames[:]) }

func flagNames(flags uint32, names []string) string {
	set := make([]string, 0, 8)
	for i, name := range names {
		if flags&(1<<i) != 0 {
			set = append(set, name)
		}
	}
	return strings.Join(set, "|")
}

var modelStages = [...]struct {
	model spirv.ExecutionModel
	stage Stage
}{
	{spirv.ExecutionModelVertex, Vertex},
	{spirv.ExecutionModelTessellationControl, TessControl},
	{spirv.ExecutionModelTessellationEvaluation, TessEvaluation},
	{spirv.ExecutionModelGeometry, Geometry},
	{spirv.ExecutionModelFragment, Fragment},
	{spirv.ExecutionModelGLCompute, Compute},
	{spirv.ExecutionModelTaskNV, Task},
	{spirv.ExecutionModelTaskEXT, Task},
	{spirv.ExecutionModelMeshNV, Mesh},
	{spirv.ExecutionModelMeshEXT, Mesh},
	{spirv.ExecutionModelRayGenerationKHR, RayGeneration},
	{spirv.ExecutionModelAnyHitKHR, AnyHit},
	{spirv.ExecutionModelClosestHitKHR, ClosestHit},
	{spirv.ExecutionModelMissKHR, Miss},
	{spirv.ExecutionModelIntersectionKHR, Intersection},
	{spirv.ExecutionModelCallableKHR, Callable},
}

func stageOf(model spirv.ExecutionModel) Stage {
	for _, m := range modelStages {
		if m.model == model {
			return m.stage
		}
	}
	return 0
}

// DescriptorType is a kind of descriptor, with the values of VkDescriptorType.
type DescriptorType int32

// The descriptor types. A module never says that a buffer is dynamic, so
// reflection does not return those two.
const (
	Sampler               DescriptorType = 0
	CombinedImageSampler  DescriptorType = 1
	SampledImage          DescriptorType = 2
	StorageImage          DescriptorType = 3
	UniformTexelBuffer    DescriptorType = 4
	StorageTexelBuffer    DescriptorType = 5
	UniformBuffer         DescriptorType = 6
	StorageBuffer         DescriptorType = 7
	UniformBufferDynamic  DescriptorType = 8
	StorageBufferDynamic  DescriptorType = 9
	InputAttachment       DescriptorType = 10
	AccelerationStructure DescriptorType = 1000150000
	Mutable               DescriptorType = 1000351000 // only of a LayoutBinding
	SampleWeightImage     DescriptorType = 1000440000
	BlockMatchImage       DescriptorType = 1000440001
	Tensor                DescriptorType = 1000460000

	// NoDescriptor marks a uniform that Vulkan cannot bind, such as OpenGL's
	// atomic counters and uniforms outside blocks.
	NoDescriptor DescriptorType = -1
)

var descriptorNames = [...]struct {
	descriptor DescriptorType
	name       string
}{
	{Sampler, "sampler"},
	{CombinedImageSampler, "combined image sampler"},
	{SampledImage, "sampled image"},
	{StorageImage, "storage image"},
	{UniformTexelBuffer, "uniform texel buffer"},
	{StorageTexelBuffer, "storage texel buffer"},
	{UniformBuffer, "uniform buffer"},
	{StorageBuffer, "storage buffer"},
	{UniformBufferDynamic, "dynamic uniform buffer"},
	{StorageBufferDynamic, "dynamic storage buffer"},
	{InputAttachment, "input attachment"},
	{AccelerationStructure, "acceleration structure"},
	{Mutable, "mutable descriptor"},
	{SampleWeightImage, "sample weight image"},
	{BlockMatchImage, "block match image"},
	{Tensor, "tensor"},
	{NoDescriptor, "none"},
}

// String returns the descriptor type in words, such as "uniform buffer".
func (d DescriptorType) String() string {
	for _, n := range descriptorNames {
		if n.descriptor == d {
			return n.name
		}
	}
	return "descriptor type " + strconv.Itoa(int(d))
}

// Access is a set of memory qualifiers.
type Access uint8

// The memory qualifiers.
const (
	ReadOnly Access = 1 << iota
	WriteOnly
	Coherent
	Volatile
	Restrict
)

var accessNames = [...]string{"readonly", "writeonly", "coherent", "volatile", "restrict"}

// String returns the qualifiers as GLSL spells them, joined by "|".
func (a Access) String() string { return flagNames(uint32(a), accessNames[:]) }
