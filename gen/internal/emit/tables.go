package emit

import (
	"fmt"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/recipe"
	"github.com/go-shadergen/shadergen/gen/internal/vulkan"
	"github.com/go-shadergen/shadergen/reflect"
)

var stageNames = [...]string{
	"Vertex", "TessellationControl", "TessellationEvaluation", "Geometry", "Fragment", "Compute", "Task", "Mesh",
	"Raygen", "AnyHit", "ClosestHit", "Miss", "Intersection", "Callable",
}

var descriptorNames = [...]string{
	"Sampler", "CombinedImageSampler", "SampledImage", "StorageImage", "UniformTexelBuffer", "StorageTexelBuffer",
	"UniformBuffer", "StorageBuffer", "UniformBufferDynamic", "StorageBufferDynamic", "InputAttachment",
}

func (p *printer) tables(pl *model.Pipeline) jen.Code {
	fields := []jen.Code{keyed("Name", quoted(pl.Name))}
	add := func(name, elem string, rows []jen.Code) {
		if len(rows) > 0 {
			fields = append(fields, keyed(name, p.list(elem, rows)))
		}
	}
	add("Shaders", "ShaderCode", each(pl.Stages, p.code))
	if len(pl.Sets) > 0 {
		sets := each(pl.Sets, func(set []model.Binding) jen.Code { return multiline(each(set, p.binding)...) })
		fields = append(fields, keyed("Sets", jen.Index().Add(p.list("ShaderBinding", sets))))
	}
	add("PushConstantRanges", "ShaderPushRange", each(pl.PushRanges, p.pushRange))
	add("VertexBindings", "ShaderVertexBinding", each(pl.VertexBindings, vertexBinding))
	add("VertexAttributes", "ShaderVertexAttribute", each(pl.VertexAttributes, vertexAttribute))
	if pl.ColorAttachments > 0 {
		fields = append(fields, keyed("ColorAttachments", number(pl.ColorAttachments)))
	}
	fields = append(fields, keyed("Needs", p.needs(pl.Needs)), keyed("Signature", quoted(pl.Signature)))
	fields = append(fields, recipeFields(pl)...)
	return p.support("ShaderPipeline").Add(multiline(append(fields, setTables(pl)...)...))
}

// recipeFields are what package reload reads. The name of an unexported field
// carries its package's path, so the output need not spell that out.
func recipeFields(pl *model.Pipeline) []jen.Code {
	text := recipe.Format(each(pl.Stages, func(s model.Stage) *recipe.Source { return s.Recipe })...)
	literal := quoted(text)
	if text == "" {
		return nil
	} else if strconv.CanBackquote(text) {
		literal = jen.Id("`" + text + "`")
	}
	return []jen.Code{keyed("Recipe", literal), keyed("Home", jen.Id("struct{ here struct{} }{}"))}
}

func each[T, R any](items []T, convert func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

func quoted(text string) jen.Code { return jen.Id(strconv.Quote(text)) }

func (p *printer) list(elem string, rows []jen.Code) *jen.Statement {
	return jen.Index().Add(p.support(elem), multiline(rows...))
}

func (p *printer) stages(stages reflect.Stage) jen.Code {
	if stages == model.AllStages {
		return p.support("ShaderStageAll")
	}
	var flags []jen.Code
	for bit, name := range stageNames {
		if stages&(1<<bit) != 0 {
			flags = append(flags, p.support("ShaderStage"+name))
		}
	}
	return jen.Union(flags...)
}

func (p *printer) descriptor(d reflect.DescriptorType) jen.Code {
	switch {
	case int(d) < len(descriptorNames):
		return p.support("ShaderDescriptor" + descriptorNames[d])
	case d == reflect.AccelerationStructure:
		return p.support("ShaderDescriptorAccelerationStructure")
	case d == reflect.Mutable:
		return number(int(d)).Comment("/* VK_DESCRIPTOR_TYPE_MUTABLE_EXT */")
	}
	return number(int(d))
}

func (p *printer) code(s model.Stage) jen.Code {
	return jen.Values(keyed("Stage", p.stages(s.Entry.Stage)), keyed("EntryPoint", quoted(s.Entry.Name)), keyed("SPIRV", jen.Id(s.Var)))
}

func (p *printer) binding(b model.Binding) jen.Code {
	fields := []jen.Code{
		keyed("Set", number(b.Set)), keyed("Binding", number(b.Binding)), keyed("Type", p.descriptor(b.Descriptor)),
		keyed("Count", number(b.Count)), keyed("Stages", p.stages(b.Stages)),
	}
	if b.Flags != 0 {
		fields = append(fields, keyed("Flags", number(b.Flags)))
	}
	return jen.Values(fields...)
}

func (p *printer) pushRange(r reflect.PushRange) jen.Code {
	return jen.Values(keyed("Stages", p.stages(r.Stages)), keyed("Offset", number(r.Offset)), keyed("Size", number(r.Size)))
}

func vertexBinding(b model.VertexBinding) jen.Code {
	rate := vulkan.RateVertex
	if b.PerInstance {
		rate = vulkan.RateInstance
	}
	return jen.Values(keyed("Binding", number(b.Binding)), keyed("Stride", number(b.Stride)), keyed("InputRate", number(rate)))
}

func vertexAttribute(a model.VertexAttribute) jen.Code {
	return jen.Values(
		keyed("Location", number(a.Location)), keyed("Binding", number(a.Binding)), keyed("Offset", number(a.Offset)),
		keyed("Format", number(a.Format.Value).Comment("/* "+a.Format.Name+" */")))
}

func (p *printer) needs(needs reflect.Needs) jen.Code {
	fields := []jen.Code{keyed("APIVersion", jen.Id(fmt.Sprintf("1<<22 | %d<<12", needs.APIVersion>>12&0x3ff)))}
	add := func(name string, names []string) {
		if len(names) > 0 {
			fields = append(fields, keyed(name, jen.Index().String().Values(each(names, quoted)...)))
		}
	}
	add("Capabilities", needs.Capabilities)
	add("Extensions", needs.Extensions)
	add("Features", needs.Features)
	return p.support("ShaderNeeds").Add(multiline(fields...))
}
