package emit

import (
	"fmt"
	"strconv"
	"strings"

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
	add("Shaders", "ShaderCode", rowsOf(p, pl.Stages, p.code))
	if len(pl.Sets) > 0 {
		sets := each(pl.Sets, func(set []model.Binding) jen.Code { return multiline(rowsOf(p, set, p.binding)...) })
		fields = append(fields, keyed("Sets", jen.Index().Add(p.list("ShaderBinding", sets))))
	}
	add("PushConstantRanges", "ShaderPushRange", rowsOf(p, pl.PushRanges, p.pushRange))
	add("VertexBindings", "ShaderVertexBinding", rowsOf(p, pl.VertexBindings, vertexBinding))
	add("VertexAttributes", "ShaderVertexAttribute", rowsOf(p, pl.VertexAttributes, vertexAttribute))
	if pl.ColorAttachments > 0 {
		fields = append(fields, keyed("ColorAttachments", number(pl.ColorAttachments)))
	}
	fields = append(fields, keyed("Needs", p.needs(pl.Needs)), keyed("Signature", p.signature(pl.Signature)))
	fields = append(fields, p.recipeFields(pl)...)
	return p.support("ShaderPipeline").Add(multiline(append(fields, setTables(pl)...)...))
}

func (p *printer) signature(text string) jen.Code {
	const long = 100_000 // gofmt aligns a line of a million bytes with no other
	if len(text) > long {
		return quoted(text)
	}
	return p.verbatim(strconv.Quote(text))
}

// recipeFields are what package reload reads. The name of an unexported field
// carries its package's path, so the output need not spell that out.
func (p *printer) recipeFields(pl *model.Pipeline) []jen.Code {
	text := recipe.Format(each(pl.Stages, func(s model.Stage) *recipe.Source { return s.Recipe })...)
	literal := quoted(text)
	if text == "" {
		return nil
	} else if strconv.CanBackquote(text) {
		literal = jen.Id("`" + text + "`")
	}
	return []jen.Code{keyed("Recipe", literal), keyed("Home", p.verbatim("struct{ here struct{} }{}"))}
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

func (p *printer) stages(stages reflect.Stage) string {
	if stages == model.AllStages {
		return p.supportText("ShaderStageAll")
	}
	var flags []string
	for bit, name := range stageNames {
		if stages&(1<<bit) != 0 {
			flags = append(flags, p.supportText("ShaderStage"+name))
		}
	}
	return strings.Join(flags, " | ")
}

func (p *printer) descriptor(d reflect.DescriptorType) string {
	switch {
	case int(d) < len(descriptorNames):
		return p.supportText("ShaderDescriptor" + descriptorNames[d])
	case d == reflect.AccelerationStructure:
		return p.supportText("ShaderDescriptorAccelerationStructure")
	case d == reflect.Mutable:
		return fmt.Sprintf("%d /* VK_DESCRIPTOR_TYPE_MUTABLE_EXT */", int(d))
	}
	return strconv.Itoa(int(d))
}

func (p *printer) code(s model.Stage) string {
	return fmt.Sprintf("{Stage: %s, EntryPoint: %q, SPIRV: %s}", p.stages(s.Entry.Stage), s.Entry.Name, s.Var)
}

func (p *printer) binding(b model.Binding) string {
	flags := ""
	if b.Flags != 0 {
		flags = ", Flags: " + strconv.Itoa(b.Flags)
	}
	return fmt.Sprintf("{Set: %d, Binding: %d, Type: %s, Count: %d, Stages: %s%s}",
		b.Set, b.Binding, p.descriptor(b.Descriptor), b.Count, p.stages(b.Stages), flags)
}

func (p *printer) pushRange(r reflect.PushRange) string {
	return fmt.Sprintf("{Stages: %s, Offset: %d, Size: %d}", p.stages(r.Stages), r.Offset, r.Size)
}

func vertexBinding(b model.VertexBinding) string {
	rate := vulkan.RateVertex
	if b.PerInstance {
		rate = vulkan.RateInstance
	}
	return fmt.Sprintf("{Binding: %d, Stride: %d, InputRate: %d}", b.Binding, b.Stride, rate)
}

func vertexAttribute(a model.VertexAttribute) string {
	return fmt.Sprintf("{Location: %d, Binding: %d, Offset: %d, Format: %d /* %s */}", a.Location, a.Binding, a.Offset, a.Format.Value, a.Format.Name)
}

func (p *printer) needs(needs reflect.Needs) jen.Code {
	fields := []jen.Code{keyed("APIVersion", p.verbatim(fmt.Sprintf("1<<22 | %d<<12", needs.APIVersion>>12&0x3ff)))}
	add := func(name string, names []string) {
		if len(names) > 0 {
			fields = append(fields, keyed(name, p.verbatim("[]string{"+strings.Join(each(names, strconv.Quote), ", ")+"}")))
		}
	}
	add("Capabilities", needs.Capabilities)
	add("Extensions", needs.Extensions)
	add("Features", needs.Features)
	return p.support("ShaderNeeds").Add(multiline(fields...))
}
