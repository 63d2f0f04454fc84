package emit

// This file prints what -sdl3 adds. Fields have the names and the order of SDL_gpu.h.

import (
	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/reflect"
)

const sdlFormatSPIRV = 2

// An sdlCount is a field of a create-info that counts a class of resources.
type sdlCount struct {
	name  string
	class model.SDLClass
}

var (
	sdlShaderCounts = []sdlCount{
		{"NumSamplers", model.SDLSampler}, {"NumStorageTextures", model.SDLStorageTexture},
		{"NumStorageBuffers", model.SDLStorageBuffer}, {"NumUniformBuffers", model.SDLUniform},
	}
	sdlComputeCounts = []sdlCount{
		{"NumSamplers", model.SDLSampler},
		{"NumReadonlyStorageTextures", model.SDLStorageTexture}, {"NumReadonlyStorageBuffers", model.SDLStorageBuffer},
		{"NumReadwriteStorageTextures", model.SDLWrittenTexture}, {"NumReadwriteStorageBuffers", model.SDLWrittenBuffer},
		{"NumUniformBuffers", model.SDLUniform},
	}
	sdlThreadCounts = []string{"ThreadcountX", "ThreadcountY", "ThreadcountZ"}
)

func sdlSteps(sdl *model.SDL) []step {
	if len(sdl.Pipelines) == 0 {
		return nil
	}
	return append([]step{(*printer).sdlTypes}, steps(sdl.Pipelines, (*printer).sdlPipeline)...)
}

func (p *printer) sdlTypes() {
	sdl := &p.model.SDL
	numbers := func(names ...string) []jen.Code {
		return each(names, func(name string) jen.Code { return jen.Id(name).Uint32() })
	}
	info := func(counts []sdlCount, before, after []string) []jen.Code {
		fields := append([]jen.Code{jen.Id("Code").Index().Byte(), jen.Id("Entrypoint").String()}, numbers(before...)...)
		return append(append(fields, numbers(each(counts, func(c sdlCount) string { return c.name })...)...), numbers(after...)...)
	}
	p.doc(sdl.Shader + " holds the values for an SDL_GPUShaderCreateInfo.")
	p.declare(jen.Type().Id(sdl.Shader).Op("=").Struct(info(sdlShaderCounts, []string{"Format", "Stage"}, nil)...))
	p.doc(sdl.Compute + " holds the values for an SDL_GPUComputePipelineCreateInfo.")
	p.declare(jen.Type().Id(sdl.Compute).Op("=").Struct(info(sdlComputeCounts, []string{"Format"}, sdlThreadCounts)...))
	p.doc(sdl.VertexBuffer + " is an SDL_GPUVertexBufferDescription.")
	p.declare(jen.Type().Id(sdl.VertexBuffer).Op("=").Struct(numbers("Slot", "Pitch", "InputRate", "InstanceStepRate")...))
	p.doc(sdl.VertexAttribute + " is an SDL_GPUVertexAttribute.")
	p.declare(jen.Type().Id(sdl.VertexAttribute).Op("=").Struct(numbers("Location", "BufferSlot", "Format", "Offset")...))
}

func (p *printer) sdlPipeline(table *model.SDLPipeline) {
	sdl, pl := &p.model.SDL, table.Pipeline
	var fields, values []jen.Code
	add := func(name string, t func() *jen.Statement, braces jen.Code) {
		fields, values = append(fields, jen.Id(name).Add(t())), append(values, keyed(name, t().Add(braces)))
	}
	for _, s := range table.Stages {
		name := sdl.Shader
		if s.Entry.Stage == reflect.Compute {
			name = sdl.Compute
		}
		add(s.Name, jen.Id(name).Clone, sdlStage(s))
	}
	if table.Stages[0].Entry.Stage != reflect.Compute {
		buffers, attributes := sdlVertexInput(table)
		add("VertexBuffers", jen.Index().Id(sdl.VertexBuffer).Clone, multiline(buffers...))
		add("VertexAttributes", jen.Index().Id(sdl.VertexAttribute).Clone, multiline(attributes...))
	}
	if len(table.Slots) > 0 {
		slots := func(documented bool) *jen.Statement {
			return jen.StructFunc(func(g *jen.Group) {
				for _, s := range table.Slots {
					if line := g.Id(s.Member.Name).Uint32(); documented {
						line.Commentf("%v stage, %v", s.Stage, s.Class)
					}
				}
			})
		}
		fields = append(fields, jen.Id("Slots").Add(slots(true)))
		values = append(values, keyed("Slots", slots(false).Values(each(table.Slots, func(s model.SDLSlot) jen.Code {
			return keyed(s.Member.Name, number(s.Slot))
		})...)))
	}
	p.doc(table.Var + " describes the pipeline " + pl.Name + " to SDL3's GPU API.")
	p.declare(jen.Var().Id(table.Var).Op("=").Struct(fields...).Add(multiline(values...)))
}

func sdlStage(s model.SDLStage) jen.Code {
	values := []jen.Code{keyed("Code", jen.Id(s.Var)), keyed("Entrypoint", quoted(s.Entry.Name)), keyed("Format", number(sdlFormatSPIRV))}
	counts := sdlShaderCounts
	switch s.Entry.Stage {
	case reflect.Vertex:
		values = append(values, keyed("Stage", number(0)))
	case reflect.Fragment:
		values = append(values, keyed("Stage", number(1)))
	default:
		counts = sdlComputeCounts
	}
	for _, c := range counts {
		values = append(values, keyed(c.name, number(s.Counts[c.class])))
	}
	if s.Entry.Stage == reflect.Compute {
		for axis, name := range sdlThreadCounts {
			values = append(values, keyed(name, number(s.Entry.Workgroup[axis])))
		}
	}
	return multiline(values...)
}

func sdlVertexInput(table *model.SDLPipeline) (buffers, attributes []jen.Code) {
	for _, b := range table.Pipeline.VertexBindings {
		rate := 0
		if b.PerInstance {
			rate = 1
		}
		buffers = append(buffers, jen.Values(keyed("Slot", number(b.Binding)), keyed("Pitch", number(b.Stride)), keyed("InputRate", number(rate))))
	}
	for i, a := range table.Pipeline.VertexAttributes {
		attributes = append(attributes, jen.Values(
			keyed("Location", number(a.Location)), keyed("BufferSlot", number(a.Binding)), keyed("Offset", number(a.Offset)),
			keyed("Format", number(table.Formats[i]).Comment("/* "+a.Format.Name+" */"))))
	}
	return buffers, attributes
}
