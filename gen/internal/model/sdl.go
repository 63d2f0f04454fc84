package model

// This file models -sdl3: the numbers that SDL3's GPU API asks for.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/reflect"
)

// SDL holds the tables for SDL3.
type SDL struct {
	// The names of the types that the tables are made of.
	Shader, Compute, VertexBuffer, VertexAttribute string
	Pipelines                                      []*SDLPipeline
}

// An SDLPipeline is the table of one pipeline.
type SDLPipeline struct {
	Pipeline *Pipeline
	Var      string
	Stages   []SDLStage
	Slots    []SDLSlot
	Formats  []int // the SDL_GPUVertexElementFormat of each of the pipeline's attributes
}

// An SDLStage counts a stage's resources by class.
type SDLStage struct {
	Stage
	Name   string // of its field
	Counts [sdlClasses]int
}

// An SDLSlot is the number under which a resource is bound, or pushed.
type SDLSlot struct {
	Member *Member // whose name it has
	Stage  reflect.Stage
	Class  SDLClass
	Slot   int
}

// sdlFormats are the Vulkan formats of SDL_GPUVertexElementFormat, in its order.
var sdlFormats = []string{
	"", "R32_SINT", "R32G32_SINT", "R32G32B32_SINT", "R32G32B32A32_SINT",
	"R32_UINT", "R32G32_UINT", "R32G32B32_UINT", "R32G32B32A32_UINT",
	"R32_SFLOAT", "R32G32_SFLOAT", "R32G32B32_SFLOAT", "R32G32B32A32_SFLOAT",
	"R8G8_SINT", "R8G8B8A8_SINT", "R8G8_UINT", "R8G8B8A8_UINT", "R8G8_SNORM", "R8G8B8A8_SNORM", "R8G8_UNORM", "R8G8B8A8_UNORM",
	"R16G16_SINT", "R16G16B16A16_SINT", "R16G16_UINT", "R16G16B16A16_UINT",
	"R16G16_SNORM", "R16G16B16A16_SNORM", "R16G16_UNORM", "R16G16B16A16_UNORM",
	"R16G16_SFLOAT", "R16G16B16A16_SFLOAT",
}

// sdlFeatures are those that SDL_gpu.h says SDL requires, and so enables.
var sdlFeatures = []string{"independentBlend", "imageCubeArray", "depthClamp", "shaderClipDistance", "drawIndirectFirstInstance", "sampleRateShading"}

// addSDL checks every plan, even one whose stages clash, since following the convention often cures that.
func (b *builder) addSDL(plans []Plan) {
	for _, plan := range plans {
		b.variant = plan.Variant
		for _, s := range plan.Stages {
			if !s.Header {
				b.placeForSDL(s)
			}
		}
	}
	b.variant = nil
	if len(b.errors) > 0 {
		return
	}
	for _, p := range b.Pipelines {
		table := &SDLPipeline{Pipeline: p}
		for _, s := range p.Stages {
			b.addSDLStage(table, s)
		}
		b.addSDLFormats(table)
		b.warnOfSDLNeeds(p)
		b.SDL.Pipelines = append(b.SDL.Pipelines, table)
	}
}

func (b *builder) addSDLStage(table *SDLPipeline, s Stage) {
	p := table.Pipeline
	stage := SDLStage{Stage: s, Name: stageName(s.Entry.Stage)}
	for _, r := range b.placeForSDL(s) {
		stage.Counts[r.class]++
		for _, m := range p.Members {
			if at, ok := m.Value.(BindingIndex); ok && at.Set == r.Set && p.Sets[at.Set][at.Index].Binding == r.Binding.Binding {
				table.Slots = append(table.Slots, SDLSlot{m, s.Entry.Stage, r.class, r.slot})
			}
		}
	}
	table.Stages = append(table.Stages, stage)
}

func (b *builder) addSDLFormats(table *SDLPipeline) {
	p := table.Pipeline
	for _, a := range p.VertexAttributes {
		format := slices.Index(sdlFormats, a.Format.Name)
		if format <= 0 {
			s, name := p.stage(reflect.Vertex), ""
			for _, v := range p.merged.VertexInputs {
				if v.Location <= a.Location {
					name = v.Name
				}
			}
			b.errorf(s.place(s.input(name)), "SDL3 has no vertex format %s, which location %d has; "+
				"it takes 1 to 4 components of 32 bits, or 2 or 4 of 8 or 16 bits in the order RGBA", a.Format.Name, a.Location)
		}
		table.Formats = append(table.Formats, format)
	}
}

func (b *builder) warnOfSDLNeeds(p *Pipeline) {
	var more []string
	if version := p.Needs.APIVersion; version > reflect.APIVersion(0) {
		more = append(more, fmt.Sprint("Vulkan 1.", version>>12&0x3ff))
	}
	more = slices.DeleteFunc(slices.Concat(more, p.Needs.Extensions, p.Needs.Features), func(name string) bool { return slices.Contains(sdlFeatures, name) })
	if len(more) > 0 {
		b.warnf(place{file: p.Stages[0].File}, "pipeline %s needs %s, which SDL3 enables only if its SDL_GPUVulkanOptions ask", p.Name, joinWords(more))
	}
}

// nameSDL comes last, so that -sdl3 renames nothing else. The types are aliases of unnamed
// structs, so those of a second directive or package are the same types under other names.
func (b *builder) nameSDL(taken scope) {
	sdl := &b.SDL
	if len(sdl.Pipelines) == 0 {
		return
	}
	for _, table := range sdl.Pipelines {
		name := exported(table.Pipeline.Name)
		taken.assign([]request{{name: &table.Var, candidates: []string{name + "SDL", name + "PipelineSDL"}}})
	}
	stem := strings.TrimSuffix(sdl.Pipelines[0].Var, "SDL")
	named := func(name *string, wanted string) request {
		return request{name: name, candidates: []string{wanted, stem + wanted}}
	}
	taken.assign([]request{
		named(&sdl.Shader, "SDLShader"), named(&sdl.Compute, "SDLComputePipeline"),
		named(&sdl.VertexBuffer, "SDLVertexBuffer"), named(&sdl.VertexAttribute, "SDLVertexAttribute"),
	})
}
