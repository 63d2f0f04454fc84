package emit

import (
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/model"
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

// tables returns the fields of a pipeline's ShaderPipeline.
func (p *printer) tables(pl *model.Pipeline) []line {
	fields := []line{p.element("Name", strconv.Quote(pl.Name))}
	add := func(name, slice, elem, list string) {
		if list != "{}" {
			fields = append(fields, p.element(name, slice+p.supportName(elem)+list))
		}
	}
	add("Shaders", "[]", "ShaderCode", rows(pl.Stages, p.code))
	add("Sets", "[][]", "ShaderBinding", rows(pl.Sets, func(set []model.Binding) string { return rows(set, p.binding) }))
	add("PushConstantRanges", "[]", "ShaderPushRange", rows(pl.PushRanges, p.pushRange))
	add("VertexBindings", "[]", "ShaderVertexBinding", rows(pl.VertexBindings, vertexBinding))
	add("VertexAttributes", "[]", "ShaderVertexAttribute", rows(pl.VertexAttributes, vertexAttribute))
	if pl.ColorAttachments > 0 {
		fields = append(fields, p.element("ColorAttachments", strconv.Itoa(pl.ColorAttachments)))
	}
	return append(fields, p.element("Needs", p.needs(pl)), p.element("Signature", strconv.Quote(pl.Signature)))
}

func (p *printer) stages(stages reflect.Stage) string {
	var flags []string
	for bit, name := range stageNames {
		if stages&(1<<bit) != 0 {
			flags = append(flags, p.supportName("ShaderStage"+name))
		}
	}
	return strings.Join(flags, " | ")
}

func (p *printer) descriptor(d reflect.DescriptorType) string {
	switch {
	case int(d) < len(descriptorNames):
		return p.supportName("ShaderDescriptor" + descriptorNames[d])
	case d == reflect.AccelerationStructure:
		return p.supportName("ShaderDescriptorAccelerationStructure")
	}
	return strconv.Itoa(int(d))
}

func (p *printer) code(s model.Stage) string {
	return inline("Stage: "+p.stages(s.Entry.Stage), "EntryPoint: "+strconv.Quote(s.Entry.Name), "SPIRV: "+s.Var)
}

func (p *printer) binding(b model.Binding) string {
	fields := []string{
		keyed("Set", b.Set), keyed("Binding", b.Binding), "Type: " + p.descriptor(b.Descriptor),
		keyed("Count", b.Count), "Stages: " + p.stages(b.Stages),
	}
	if b.Unbounded {
		fields = append(fields, keyed("Flags", vulkan.PartiallyBoundFlag))
	}
	return inline(fields...)
}

func (p *printer) pushRange(r reflect.PushRange) string {
	return inline("Stages: "+p.stages(r.Stages), keyed("Offset", r.Offset), keyed("Size", r.Size))
}

func vertexBinding(b model.VertexBinding) string {
	rate := vulkan.RateVertex
	if b.PerInstance {
		rate = vulkan.RateInstance
	}
	return inline(keyed("Binding", b.Binding), keyed("Stride", b.Stride), keyed("InputRate", rate))
}

func vertexAttribute(a model.VertexAttribute) string {
	return inline(keyed("Location", a.Location), keyed("Binding", a.Binding), keyed("Offset", a.Offset),
		keyed("Format", a.Format.Value)+" /* "+a.Format.Name+" */")
}

func (p *printer) needs(pl *model.Pipeline) string {
	fields := []line{p.element("APIVersion", "1<<22 | "+strconv.Itoa(pl.Needs.Minor())+"<<12")}
	add := func(name string, names []string) {
		if len(names) > 0 {
			fields = append(fields, p.element(name, "[]string"+inline(each(names, strconv.Quote)...)))
		}
	}
	add("Capabilities", pl.Capabilities)
	add("Extensions", pl.Needs.Extensions())
	add("Features", pl.Needs.Features())
	return p.supportName("ShaderNeeds") + braces(fields)
}
