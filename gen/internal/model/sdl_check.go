package model

// This file checks a stage against the convention of SDL3's GPU API, as SDL_gpu.h states
// it for SDL_CreateGPUShader and SDL_CreateGPUComputePipeline. The limits and the types of
// descriptor are those that SDL 3.4 was seen to use.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/reflect"
)

// An SDLClass is a kind of resource that SDL counts, and numbers from slot 0.
type SDLClass int

// The classes, in the order that they take within a set.
const (
	SDLSampler SDLClass = iota
	SDLStorageTexture
	SDLStorageBuffer
	SDLWrittenTexture
	SDLWrittenBuffer
	SDLUniform
	sdlClasses
)

// sdlRules holds, for each class, its name, HLSL's register, the most that a stage may
// have, and its set in the vertex, fragment and compute stages.
var sdlRules = [sdlClasses]struct {
	name, register string
	limit          int
	sets           [3]int
}{
	SDLSampler:        {"sampled texture", "t", 16, [3]int{0, 2, 0}},
	SDLStorageTexture: {"read-only storage texture", "t", 8, [3]int{0, 2, 0}},
	SDLStorageBuffer:  {"read-only storage buffer", "t", 8, [3]int{0, 2, 0}},
	SDLWrittenTexture: {"read-write storage texture", "u", 8, [3]int{2: 1}},
	SDLWrittenBuffer:  {"read-write storage buffer", "u", 8, [3]int{2: 1}},
	SDLUniform:        {"uniform buffer", "b", 4, [3]int{1, 3, 2}},
}

var sdlStages = []reflect.Stage{reflect.Vertex, reflect.Fragment, reflect.Compute}

func (c SDLClass) String() string { return sdlRules[c].name }

func (c SDLClass) set(stage reflect.Stage) int {
	return sdlRules[c].sets[slices.Index(sdlStages, stage)]
}

// An sdlResource is one binding of a stage.
type sdlResource struct {
	reflect.Binding
	class SDLClass
	slot  int
	at    place
}

func (r sdlResource) label() string { return "'" + cmp.Or(r.Name, r.Type.Base().Name) + "'" }

// placeForSDL returns a stage's resources with their slots, and reports those that are out of place.
func (b *builder) placeForSDL(s Stage) []sdlResource {
	stage := s.Entry.Stage
	if !slices.Contains(sdlStages, stage) {
		b.errorf(place{file: s.File}, "SDL3 has no %v stage, only vertex, fragment and compute", stage)
		return nil
	}
	for _, block := range s.Entry.PushConstants {
		if block.Used {
			b.errorf(s.place(s.variable(block.Name, block.Type.Name)),
				"SDL3 has no push constants; make this a uniform block in set %d, and push it as uniform data", SDLUniform.set(stage))
		}
	}
	var resources []sdlResource
	for _, r := range sdlBindings(s) {
		class, fault := classifyForSDL(r.Binding, stage, s.isHLSL())
		// An include or a file may declare the other stage's resources too.
		foreign := stage != reflect.Compute && r.Set/2 != SDLUniform.set(stage)/2
		switch r.class = class; {
		case !r.Used && (foreign || fault != ""):
		case fault != "":
			b.errorf(r.at, "%s does not suit SDL3: %s", r.label(), fault)
		default:
			resources = append(resources, r)
		}
	}
	// Those that are in the right set keep their order, and the others follow them.
	slices.SortStableFunc(resources, func(x, y sdlResource) int {
		return cmp.Or(cmp.Compare(x.class, y.class), cmp.Compare(min(x.Set^x.class.set(stage), 1), min(y.Set^y.class.set(stage), 1)))
	})
	var slots [sdlClasses]int
	bindings := map[int]int{} // the next in each set
	for i := range resources {
		r := &resources[i]
		set := r.class.set(stage)
		r.slot = slots[r.class]
		if limit := sdlRules[r.class].limit; r.slot == limit {
			b.errorf(r.at, "SDL3 allows a stage at most %d %vs, and %s is one more", limit, r.class, r.label())
		} else if r.Set != set || r.Binding.Binding != bindings[set] {
			b.reportMisplaced(s, *r, set, bindings[set])
		}
		slots[r.class]++
		bindings[set]++
	}
	return resources
}

// sdlBindings merges the variables that share a binding, as HLSL's textures and samplers do.
func sdlBindings(s Stage) []sdlResource {
	var merged []sdlResource
	for _, v := range s.Entry.Bindings {
		next := sdlResource{Binding: v, at: s.place(s.variable(v.Name, v.Type.Base().Name))}
		i := slices.IndexFunc(merged, func(r sdlResource) bool {
			return r.Set == v.Set && r.Binding.Binding == v.Binding &&
				(r.Descriptor == v.Descriptor || max(r.Descriptor, v.Descriptor) <= reflect.SampledImage)
		})
		if i < 0 {
			merged = append(merged, next)
			continue
		}
		old := merged[i]
		if old.Descriptor == reflect.Sampler {
			merged[i] = next
		}
		if old.Descriptor != v.Descriptor {
			merged[i].Descriptor = reflect.CombinedImageSampler
		}
		merged[i].Used, merged[i].Access = old.Used || v.Used, old.Access&v.Access
	}
	return merged
}

// classifyForSDL returns a binding's class, or why it has none.
func classifyForSDL(v reflect.Binding, stage reflect.Stage, hlsl bool) (class SDLClass, fault string) {
	either := func(glslText, hlslText string) string {
		if hlsl {
			return hlslText
		}
		return glslText
	}
	isCompute, readOnly := stage == reflect.Compute, v.Access&reflect.ReadOnly != 0
	switch kind := v.Descriptor; {
	case v.Type.Kind == reflect.Array:
		return 0, "SDL3 has no arrays of descriptors; declare each by itself"
	case kind == reflect.CombinedImageSampler:
		return SDLSampler, ""
	case kind == reflect.SampledImage:
		return SDLStorageTexture, ""
	case kind == reflect.UniformBuffer:
		return SDLUniform, ""
	case kind == reflect.Sampler:
		return 0, "SDL3 binds each sampler with its texture; " +
			either("declare the two as one, such as a sampler2D", "give it the number and space of its texture's register")
	case kind == reflect.StorageImage && isCompute && (!readOnly || v.Set == SDLWrittenTexture.set(stage)):
		return SDLWrittenTexture, ""
	case kind == reflect.StorageImage:
		return 0, "SDL3 binds a read-only storage texture as a sampled image, and only compute shaders can write one; " +
			either("declare it as a texture, such as texture2D, and read it with texelFetch", "declare it without RW, such as Texture2D")
	case kind == reflect.StorageBuffer && isCompute && (!readOnly || v.Set == SDLWrittenBuffer.set(stage)):
		return SDLWrittenBuffer, ""
	case kind == reflect.StorageBuffer && !readOnly:
		return 0, "only compute shaders can write a storage buffer; " + either("declare it readonly", "declare it without RW")
	case kind == reflect.StorageBuffer:
		return SDLStorageBuffer, ""
	}
	return 0, fmt.Sprintf("SDL3 cannot bind any %v", v.Descriptor)
}

func (b *builder) reportMisplaced(s Stage, r sdlResource, set, binding int) {
	advice := fmt.Sprintf("layout(set = %d, binding = %d)", set, binding)
	if s.isHLSL() {
		advice = fmt.Sprintf("register(%s%d, space%d)", sdlRules[r.class].register, binding, set)
		if r.class == SDLSampler {
			advice += fmt.Sprintf(", and register(s%d, space%d) for its sampler", binding, set)
		}
	}
	reason := fmt.Sprintf("SDL3 wants a %v shader's %vs in set %d", s.Entry.Stage, r.class, set)
	if r.Set == set {
		reason = "SDL3 wants each set numbered from 0 with no gaps: sampled textures, then storage textures, then buffers"
	} else if r.class == SDLWrittenBuffer && r.Set == SDLStorageBuffer.set(s.Entry.Stage) {
		advice += ", or make it read-only"
	}
	b.errorf(r.at, "%s is at set %d, binding %d, but %s; write %s", r.label(), r.Set, r.Binding.Binding, reason, advice)
}
