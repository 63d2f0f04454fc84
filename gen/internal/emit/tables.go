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

// tables adds the elements of a ShaderPipeline.
func (p *printer) tables(pl *model.Pipeline) {
	p.pair("Name", quote(pl.Name))
	list(p, "Shaders", "ShaderCode", pl.Stages, p.code)
	if len(pl.Sets) > 0 {
		p.open("Sets: [][]", p.supportText("ShaderBinding"), "{")
		for _, set := range pl.Sets {
			elements(p, "", set, p.binding)
		}
		p.close("},")
	}
	list(p, "PushConstantRanges", "ShaderPushRange", pl.PushRanges, p.pushRange)
	list(p, "VertexBindings", "ShaderVertexBinding", pl.VertexBindings, vertexBinding)
	list(p, "VertexAttributes", "ShaderVertexAttribute", pl.VertexAttributes, vertexAttribute)
	if pl.ColorAttachments > 0 {
		p.pair("ColorAttachments", strconv.Itoa(pl.ColorAttachments))
	}
	p.needs(pl.Needs)
	p.pair("Signature", signature(pl))
	p.recipe(pl)
	p.setTables(pl)
}

// signature returns a constant expression, so that the pipeline is still laid out as data.
func signature(pl *model.Pipeline) string {
	var operands []string
	rest, own := pl.Signature, 0 // own counts the bytes of rest that no constant holds
	for _, passage := range pl.Passages {
		if passage.Name == "" {
			own += len(passage.Text)
			continue
		}
		if own > 0 {
			operands = append(operands, quote(rest[:own]))
		}
		operands, rest, own = append(operands, passage.Name), rest[own+len(passage.Text):], 0
	}
	if rest != "" {
		operands = append(operands, quote(rest))
	}
	return strings.Join(operands, " + ")
}

func (p *printer) passage(passage *model.Passage) {
	p.line("\nconst ", passage.Name, " = ", quote(passage.Text))
}

// list adds a slice of a support type under a key, unless it is empty.
func list[T any](p *printer, key, elem string, items []T, text func(T) string) {
	if len(items) > 0 {
		elements(p, key+": []"+p.supportText(elem), items, text)
	}
}

// elements adds a literal with each element on its own line. head is what stands before its braces.
func elements[T any](p *printer, head string, items []T, text func(T) string) {
	if len(items) == 0 {
		p.line(head, "{},")
		return
	}
	p.open(head, "{")
	for _, item := range items {
		p.line(text(item), ",")
	}
	p.close("},")
}

// inline returns the braces of a literal on one line.
func inline[T any](items []T, text func(T) string) string {
	return "{" + strings.Join(each(items, text), ", ") + "}"
}

// recipe adds what package reload reads. The name of an unexported field
// carries its package's path, so the output need not spell that out.
func (p *printer) recipe(pl *model.Pipeline) {
	switch text := recipe.Format(each(pl.Stages, func(s model.Stage) *recipe.Source { return s.Recipe })...); {
	case text == "":
		return
	case strconv.CanBackquote(text):
		p.pair("Recipe", "`"+text+"`")
	default:
		p.pair("Recipe", quote(text))
	}
	p.pair("Home", "struct{ here struct{} }{}")
}

func each[T, R any](items []T, convert func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

func quoted(text string) jen.Code { return jen.Id(quote(text)) }

// quote is [strconv.Quote], but quick for plain lines, of which signatures have very many.
func quote(text string) string {
	for i := range len(text) {
		if c := text[i]; c < ' ' && c != '\n' || c > '~' || c == '"' || c == '\\' {
			return strconv.Quote(text)
		}
	}
	return `"` + strings.ReplaceAll(text, "\n", `\n`) + `"`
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
	return "{Set: " + strconv.Itoa(b.Set) + ", Binding: " + strconv.Itoa(b.Binding) + ", Type: " + p.descriptor(b.Descriptor) +
		", Count: " + strconv.Itoa(b.Count) + ", Stages: " + p.stages(b.Stages) + flags + "}"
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

func (p *printer) needs(needs reflect.Needs) {
	add := func(key string, names []string) {
		if len(names) > 0 {
			p.pair(key, "[]string"+inline(names, quote))
		}
	}
	p.open("Needs: ", p.supportText("ShaderNeeds"), "{")
	p.pair("APIVersion", fmt.Sprintf("1<<22 | %d<<12", needs.APIVersion>>12&0x3ff))
	add("Capabilities", needs.Capabilities)
	add("Extensions", needs.Extensions)
	add("Features", needs.Features)
	p.close("},")
}
