package reflect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Shader is one stage of a pipeline.
type Shader struct {
	Name   string // for messages; usually the file's
	Module *Module
	Entry  *EntryPoint // one of Module.EntryPoints
}

// Pipeline is the merged interface of shaders that run together.
type Pipeline struct {
	Shaders []Shader // as given
	Stages  Stage

	// Bindings holds one entry for each set and binding number, in that order.
	Bindings []LayoutBinding
	// PushRanges holds at most one range for each stage, in order of offset.
	PushRanges []PushRange

	VertexInputs    []Variable
	FragmentOutputs []Variable

	Capabilities []spirv.Capability // sorted
	Extensions   []string           // sorted

	// Warnings holds what Vulkan allows, but is almost surely a mistake.
	Warnings Mismatches
	// Constants is for the caller to fill from the sources, before Signature or Fits,
	// with those that the program was built with.
	Constants []Constant

	longerOutputs bool // a vector feeds an input of fewer components
}

// index returns that of the first shader of a stage, or -1.
func (p *Pipeline) index(stage Stage) int {
	return slices.IndexFunc(p.Shaders, func(s Shader) bool { return s.Entry.Stage == stage })
}

// LayoutBinding is one binding of a descriptor set layout.
type LayoutBinding struct {
	Set, Binding int
	// Descriptor is CombinedImageSampler where an image and a sampler share the binding,
	// and Mutable for a heap from which several types are read.
	Descriptor DescriptorType
	Count      int   // the greatest among Variables; 0 if one of them is unbounded
	Stages     Stage // those that declare it; for an input attachment, Fragment alone
	Variables  []ShaderBinding
}

// ShaderBinding is a binding as one shader declares it.
type ShaderBinding struct {
	Shader int // an index of Pipeline.Shaders
	Binding
}

// PushRange is a push constant range of a pipeline layout.
type PushRange struct {
	Stages Stage
	Range
}

const (
	vertexStages = Vertex | TessControl | TessEvaluation | Geometry | Fragment
	tessStages   = TessControl | TessEvaluation
	meshStages   = Task | Mesh | Fragment
	rayStages    = RayGeneration | AnyHit | ClosestHit | Miss | Intersection | Callable
)

// NewPipeline merges the interfaces of shaders, given in any order. If they do not
// suit each other, the error is a [Mismatches] that lists every fault.
// It allows what the Vulkan version that their modules need allows.
func NewPipeline(shaders ...Shader) (*Pipeline, error) { return NewPipelineFor(0, shaders...) }

// NewPipelineFor is [NewPipeline] for a program that has at least the given [APIVersion].
func NewPipelineFor(apiVersion uint32, shaders ...Shader) (*Pipeline, error) {
	c := &checker{
		Pipeline:  &Pipeline{Shaders: slices.Clone(shaders)},
		sameTypes: map[typePair]bool{}, equivalents: map[[2]*Type]bool{}, walked: map[[2]*Type]bool{},
	}
	c.minor = max(minorOf(apiVersion), c.lowestMinor())
	if c.mergeStages(); len(c.found) > 0 {
		return nil, c.found
	}
	c.checkStages()
	c.checkLocations()
	c.checkRayPayloads()
	c.mergeBindings()
	c.checkInputAttachments()
	c.mergePushConstants()
	c.checkNamedReferences()
	if len(c.found) > 0 {
		return nil, c.found
	}
	return c.Pipeline, nil
}

// checker builds a pipeline and collects its faults.
type checker struct {
	*Pipeline
	found Mismatches
	minor int // the program has Vulkan 1.minor

	sameTypes   map[typePair]bool
	equivalents map[[2]*Type]bool
	walked      map[[2]*Type]bool // the structs whose names and references have been compared
}

func (c *checker) mergeStages() {
	for i, s := range c.Shaders {
		for j, earlier := range c.Shaders[:i] {
			if !runTogether(earlier.Entry.Stage, s.Entry.Stage) {
				c.report(StageConflict, "these shaders cannot be stages of one pipeline",
					c.place(i, "a %v shader", s.Entry.Stage), c.place(j, "a %v shader", earlier.Entry.Stage))
				break
			}
		}
		c.Stages |= s.Entry.Stage
		c.Capabilities = append(c.Capabilities, s.Module.Capabilities...)
		c.Extensions = append(c.Extensions, s.Module.Extensions...)
		switch s.Entry.Stage {
		case Vertex:
			c.VertexInputs = s.Entry.Inputs
		case Fragment:
			c.FragmentOutputs = s.Entry.Outputs
		}
	}
	slices.Sort(c.Capabilities)
	slices.Sort(c.Extensions)
	c.Capabilities, c.Extensions = slices.Compact(c.Capabilities), slices.Compact(c.Extensions)
}

func runTogether(a, b Stage) bool {
	both := a | b
	return both&^rayStages == 0 || a != b && (both&^vertexStages == 0 || both&^meshStages == 0)
}

func (c *checker) mergeBindings() {
	var all []ShaderBinding
	for i, s := range c.Shaders {
		for _, b := range s.Entry.Bindings {
			if b.Type.Kind == Array && b.Type.Elem.Kind == Array && b.Descriptor != NoDescriptor { // VUID-StandaloneSpirv-UniformConstant-04655, -Uniform-06807
				c.warn(Unbindable, "Vulkan allows one level of array on a descriptor, and the validation layer rejects more", c.bindingPlace(ShaderBinding{i, b}))
			}
			switch v := (ShaderBinding{i, b}); {
			case b.Descriptor != NoDescriptor && b.Binding >= 0:
				all = append(all, v)
			case b.Used && b.Descriptor == NoDescriptor:
				c.report(Unbindable, "Vulkan has no descriptor for this uniform; put plain data in a block", c.bindingPlace(v))
			case b.Used:
				c.report(Unbindable, "this resource has no binding number; give it one", c.bindingPlace(v))
			}
		}
	}
	slices.SortStableFunc(all, compareBindings)
	for len(all) > 0 {
		n := 1
		for n < len(all) && compareBindings(all[0], all[n]) == 0 {
			n++
		}
		c.Bindings = append(c.Bindings, c.mergeBinding(withoutShadowed(all[:n])))
		all = all[n:]
	}
}

func compareBindings(a, b ShaderBinding) int {
	return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Binding.Binding, b.Binding.Binding))
}

// withoutShadowed drops each unused variable whose binding its own shader gives
// to another type of descriptor. HLSL's register classes often overlap so.
func withoutShadowed(variables []ShaderBinding) []ShaderBinding {
	owners := map[int]ShaderBinding{}
	for _, v := range variables {
		if owner, ok := owners[v.Shader]; !ok || v.Used && !owner.Used {
			owners[v.Shader] = v
		}
	}
	return slices.DeleteFunc(slices.Clone(variables), func(v ShaderBinding) bool {
		_, ok := mergeDescriptors(v.Descriptor, owners[v.Shader].Descriptor)
		return !ok && !v.Used
	})
}

// mergeDescriptors returns the descriptor type that serves both a and b.
func mergeDescriptors(a, b DescriptorType) (merged DescriptorType, ok bool) {
	combinable := func(d DescriptorType) bool { return d == Sampler || d == SampledImage || d == CombinedImageSampler }
	if a != b && combinable(a) && combinable(b) {
		return CombinedImageSampler, true
	}
	return a, a == b
}

func (c *checker) mergeBinding(variables []ShaderBinding) LayoutBinding {
	first := variables[0]
	b := LayoutBinding{Set: first.Set, Binding: first.Binding.Binding, Descriptor: first.Descriptor, Count: first.Count, Variables: variables}
	if b.IsHeap() {
		return c.mergeHeap(b)
	}
	for _, v := range variables {
		var ok bool
		if b.Descriptor, ok = mergeDescriptors(b.Descriptor, v.Descriptor); !ok {
			c.report(DescriptorConflict, fmt.Sprintf("set %d, binding %d has two descriptor types; give one of them another binding", b.Set, b.Binding),
				c.bindingPlace(v), c.bindingPlace(first))
			return b
		}
		b.Stages |= c.Shaders[v.Shader].Entry.Stage
		if b.Count != 0 && (v.Count == 0 || v.Count > b.Count) {
			b.Count = v.Count
		}
	}
	switch b.Descriptor {
	case UniformBuffer, StorageBuffer:
		c.checkBlocks(b)
	case InputAttachment: // VUID-VkDescriptorSetLayoutBinding-descriptorType-01510
		b.Stages = Fragment
	default:
		c.checkImages(b)
	}
	return b
}

func (c *checker) mergePushConstants() {
	var blocks []declaredBlock
	var stages [len(stageNames)]Range
	for i, s := range c.Shaders {
		c.checkOnePushBlock(i)
		for _, b := range activeBlocks(s.Entry.PushConstants) {
			block := declaredBlock{i, b.Name, b.Type}
			for _, earlier := range blocks {
				c.checkPushConstants(block, earlier)
			}
			blocks = append(blocks, block)
			for bit := range stages {
				if s.Entry.Stage == 1<<bit {
					stages[bit] = stages[bit].union(b.Range)
				}
			}
		}
	}
	for bit, r := range stages {
		if i := slices.IndexFunc(c.PushRanges, func(p PushRange) bool { return p.Range == r }); i >= 0 {
			c.PushRanges[i].Stages |= 1 << bit
		} else if r.Size > 0 {
			c.PushRanges = append(c.PushRanges, PushRange{1 << bit, r})
		}
	}
	slices.SortStableFunc(c.PushRanges, func(a, b PushRange) int { return cmp.Compare(a.Offset, b.Offset) })
}

// activeBlocks returns the one push constant block that counts for an entry point:
// the one that it uses, or else the first.
func activeBlocks(blocks []Block) []Block {
	i := max(slices.IndexFunc(blocks, func(b Block) bool { return b.Used }), 0)
	return blocks[i:min(i+1, len(blocks))]
}
