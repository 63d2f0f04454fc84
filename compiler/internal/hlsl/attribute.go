package hlsl

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An attribute is an entry in square brackets, or a layout qualifier.
type attribute struct {
	name string // in lower case, with its namespace
	pos  source.Pos
	args []*ast.Node
}

var knownAttributes = [...]string{
	"allow_uav_condition", "branch", "call", "domain", "earlydepthstencil", "fastopt", "flatten", "forcecase", "instance",
	"loop", "maxtessfactor", "maxvertexcount", "noinline", "numthreads", "outputcontrolpoints", "outputtopology",
	"partitioning", "patchconstantfunc", "rootsignature", "shader", "unroll", "waveopsincludehelperlanes",
	"spv::nonreadable", "spv::nonwritable",
	"vk::binding", "vk::builtin", "vk::constant_id", "vk::counter_binding", "vk::global_cbuffer_binding", "vk::image_format",
	"vk::index", "vk::input_attachment_index", "vk::location", "vk::offset", "vk::push_constant", "vk::shader_record_ext",
	"vk::aliased_pointer", "vk::combinedimagesampler", "vk::depth_unchanged", "vk::early_and_late_tests", "vk::post_depth_coverage",
	"vk::stencil_ref_unchanged_front", "vk::stencil_ref_greater_equal_front", "vk::stencil_ref_less_equal_front",
	"vk::stencil_ref_unchanged_back", "vk::stencil_ref_greater_equal_back", "vk::stencil_ref_less_equal_back",
	"vk::ext_builtin_input", "vk::ext_builtin_output", "vk::ext_capability", "vk::ext_decorate", "vk::ext_decorate_id",
	"vk::ext_decorate_string", "vk::ext_extension", "vk::ext_instruction", "vk::ext_literal", "vk::ext_reference",
	"vk::ext_storage_class", "vk::spvexecutionmode",
}

const formatPrefix = "spv::format_"

func isKnownAttribute(name string) bool {
	return slices.Contains(knownAttributes[:], name) || strings.HasPrefix(name, formatPrefix)
}

func (p *program) attributes(list []syntax.Attribute) (checked []attribute) {
	for _, item := range list {
		a := attribute{name: strings.ToLower(item.Name), pos: item.Pos}
		if isKnownAttribute(a.name) {
			a.args = p.exprs(item.Args)
		} else {
			p.reportUnknownAttribute(item.Name, a.pos)
		}
		checked = append(checked, a)
	}
	return checked
}

// reportUnknownAttribute makes an error of those for Vulkan, which change the interface or the code.
func (p *program) reportUnknownAttribute(name string, pos source.Pos) {
	if strings.HasPrefix(name, "vk::") {
		p.diags.Suggest(p.diags.Errorf(pos, "the attribute '%s' is not supported", name), name, slices.Values(knownAttributes[:]))
	} else {
		p.diags.Warnf(pos, "the attribute '%s' is ignored", name)
	}
}

// slot returns argument i of an attribute.
func (p *program) slot(a *attribute, i int) types.Number {
	if i >= len(a.args) {
		p.errorf(a.pos, "'%s' needs a number", a.name)
		return types.Some(0)
	}
	return types.Some(p.requireSlot(a.args[i], "the argument of '"+a.name+"'"))
}

// text returns the one argument of an attribute.
func (p *program) text(a *attribute) string {
	if len(a.args) != 1 || a.args[0].Op != ast.OpString {
		p.fatalf(a.pos, "'%s' needs one string", a.name)
	}
	return a.args[0].Detail.Text
}

// choice returns the index of the attribute's string among the choices.
func (p *program) choice(a *attribute, choices ...string) int {
	i := slices.Index(choices, strings.ToLower(p.text(a)))
	if i < 0 {
		p.fatalf(a.pos, "'%s' must be one of %s", a.name, strings.Join(choices, ", "))
	}
	return i
}

func (p *program) applyAttributes(d *declared, attributes []attribute) {
	for i := range attributes {
		switch a := &attributes[i]; a.name {
		case "vk::binding":
			l := p.b.EditLayout(&d.qual)
			l.Binding, l.Set = p.bindingAndSet(a)
		case "vk::global_cbuffer_binding":
			l := p.layoutOfGlobals()
			l.Binding, l.Set = p.bindingAndSet(a)
		case "vk::counter_binding":
			d.counterBinding = p.slot(a, 0)
		case "vk::builtin":
			d.qual.BuiltIn = p.namedBuiltIn(a)
		case "vk::image_format":
			p.setFormat(d, a, strings.ToLower(p.text(a)))
		case "vk::shader_record_ext":
			p.b.EditLayout(&d.qual).Flags |= types.ShaderRecord
		case "spv::nonwritable":
			d.qual.Flags |= types.NonWritable
		case "spv::nonreadable":
			d.qual.Flags |= types.NonReadable
		default:
			if format, ok := strings.CutPrefix(a.name, formatPrefix); ok {
				p.setFormat(d, a, format)
			} else if strings.HasPrefix(a.name, "vk::ext_") {
				p.applySpirvAttribute(d, a)
			} else if name, ok := strings.CutPrefix(a.name, "vk::"); ok {
				p.applyLayout(d, &attribute{name, a.pos, a.args})
			}
		}
	}
}

func (p *program) bindingAndSet(a *attribute) (binding, set types.Number) {
	if set = types.Some(p.opts.Bindings.DefaultSpace); len(a.args) > 1 {
		set = p.slot(a, 1)
	}
	return p.slot(a, 0), set
}

// setFormat takes a format's name in GLSL, with or without its underscores, or in DXC.
func (p *program) setFormat(d *declared, a *attribute, name string) {
	bare := strings.ReplaceAll(name, "_", "")
	if bare == "r11g11b10f" {
		bare = "r11fg11fb10f"
	}
	for f := types.NoFormat; f <= types.FormatR64ui; f++ {
		if strings.ReplaceAll(f.String(), "_", "") == bare || f == types.NoFormat && bare == "unknown" {
			p.b.EditLayout(&d.qual).Format = f
			return
		}
	}
	p.errorf(a.pos, "'%s' is not an image format; they are named like rgba8 and r32ui", name)
}

// applyLayout reports whether a is a layout qualifier.
func (p *program) applyLayout(d *declared, a *attribute) bool {
	switch l := p.b.EditLayout(&d.qual); a.name {
	case "binding":
		l.Binding = p.slot(a, 0)
	case "set":
		l.Set = p.slot(a, 0)
	case "location":
		l.Location = p.slot(a, 0)
	case "component":
		l.Component = p.slot(a, 0)
	case "index":
		l.Index = p.slot(a, 0)
	case "offset":
		setOffset(l, p.slot(a, 0).Int())
	case "constant_id":
		l.ConstantID = p.slot(a, 0)
	case "input_attachment_index":
		l.InputAttachment = p.slot(a, 0)
	case "push_constant":
		l.Flags |= types.PushConstant
	case "row_major":
		l.Matrix = matrixOrder(syntax.RowMajor)
	case "column_major":
		l.Matrix = matrixOrder(syntax.ColumnMajor)
	case "std140":
		l.Packing = types.Std140
	case "std430":
		l.Packing = types.Std430
	default:
		return false
	}
	return true
}

// withHints gives a selection, switch or loop what its attributes say.
func withHints(n *ast.Node, attributes []attribute) *ast.Node {
	if len(attributes) == 0 {
		return n
	}
	n.Detail = &ast.Detail{}
	isLoop := n.Op == ast.OpLoop || n.Op == ast.OpDoWhile
	for _, a := range attributes {
		switch h := n.Detail; {
		case isLoop && (a.name == "unroll" || a.name == "loop"):
			h.Unroll, h.DontUnroll = a.name == "unroll", a.name == "loop"
		case !isLoop && (a.name == "flatten" || a.name == "branch"):
			h.Flatten, h.DontFlatten = a.name == "flatten", a.name == "branch"
		}
	}
	return n
}
