package lower

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An Attribute is an entry in square brackets, or a layout qualifier.
type Attribute struct {
	Name string // in lower case, with its namespace
	Pos  source.Pos
	Args []*ast.Node
}

const FormatPrefix = "spv::format_"

// slot returns argument i of an attribute.
func (p *Program) slot(a *Attribute, i int) types.Number {
	if i >= len(a.Args) {
		p.Errorf(a.Pos, "'%s' needs a number", a.Name)
		return types.Some(0)
	}
	return types.Some(p.RequireSlot(a.Args[i], "the argument of '"+a.Name+"'"))
}

// text returns the one argument of an attribute.
func (p *Program) text(a *Attribute) string {
	if len(a.Args) != 1 || a.Args[0].Op != ast.OpString {
		p.Fatalf(a.Pos, "'%s' needs one string", a.Name)
	}
	return a.Args[0].Detail.Text
}

// choice returns the index of the attribute's string among the choices.
func (p *Program) choice(a *Attribute, choices ...string) int {
	i := slices.Index(choices, strings.ToLower(p.text(a)))
	if i < 0 {
		p.Fatalf(a.Pos, "'%s' must be one of %s", a.Name, strings.Join(choices, ", "))
	}
	return i
}

func (p *Program) ApplyAttributes(d *Declared, attributes []Attribute) {
	for i := range attributes {
		switch a := &attributes[i]; a.Name {
		case "vk::binding":
			l := p.B.EditLayout(&d.Qual)
			l.Binding, l.Set = p.bindingAndSet(a)
		case "vk::global_cbuffer_binding":
			l := p.layoutOfGlobals()
			l.Binding, l.Set = p.bindingAndSet(a)
		case "vk::counter_binding":
			d.counterBinding = p.slot(a, 0)
		case "vk::builtin":
			d.Qual.BuiltIn = p.namedBuiltIn(a)
		case "vk::image_format":
			p.setFormat(d, a, strings.ToLower(p.text(a)))
		case "vk::shader_record_ext":
			p.B.EditLayout(&d.Qual).Flags |= types.ShaderRecord
		case "spv::nonwritable":
			d.Qual.Flags |= types.NonWritable
		case "spv::nonreadable":
			d.Qual.Flags |= types.NonReadable
		default:
			if format, ok := strings.CutPrefix(a.Name, FormatPrefix); ok {
				p.setFormat(d, a, format)
			} else if strings.HasPrefix(a.Name, "vk::ext_") {
				p.applySpirvAttribute(d, a)
			} else if name, ok := strings.CutPrefix(a.Name, "vk::"); ok {
				p.ApplyLayout(d, &Attribute{name, a.Pos, a.Args})
			}
		}
	}
}

func (p *Program) bindingAndSet(a *Attribute) (binding, set types.Number) {
	if set = types.Some(p.Opts.Bindings.DefaultSpace); len(a.Args) > 1 {
		set = p.slot(a, 1)
	}
	return p.slot(a, 0), set
}

// setFormat takes a format's name in GLSL, with or without its underscores, or in DXC.
func (p *Program) setFormat(d *Declared, a *Attribute, name string) {
	bare := strings.ReplaceAll(name, "_", "")
	if bare == "r11g11b10f" {
		bare = "r11fg11fb10f"
	}
	for f := types.NoFormat; f <= types.FormatR64ui; f++ {
		if strings.ReplaceAll(f.String(), "_", "") == bare || f == types.NoFormat && bare == "unknown" {
			p.B.EditLayout(&d.Qual).Format = f
			return
		}
	}
	p.Errorf(a.Pos, "'%s' is not an image format; they are named like rgba8 and r32ui", name)
}

// ApplyLayout reports whether a is a layout qualifier.
func (p *Program) ApplyLayout(d *Declared, a *Attribute) bool {
	switch l := p.B.EditLayout(&d.Qual); a.Name {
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
		SetOffset(l, p.slot(a, 0).Int())
	case "constant_id":
		l.ConstantID = p.slot(a, 0)
	case "input_attachment_index":
		l.InputAttachment = p.slot(a, 0)
	case "push_constant":
		l.Flags |= types.PushConstant
	case "row_major":
		l.Matrix = types.ColumnMajor // of the transposed matrix
	case "column_major":
		l.Matrix = types.RowMajor
	case "std140":
		l.Packing = types.Std140
	case "std430":
		l.Packing = types.Std430
	default:
		return false
	}
	return true
}

// WithHints gives a selection, switch or loop what its attributes say.
func WithHints(n *ast.Node, attributes []Attribute) *ast.Node {
	if len(attributes) == 0 {
		return n
	}
	n.Detail = &ast.Detail{}
	isLoop := n.Op == ast.OpLoop || n.Op == ast.OpDoWhile
	for _, a := range attributes {
		switch h := n.Detail; {
		case isLoop && (a.Name == "unroll" || a.Name == "loop"):
			h.Unroll, h.DontUnroll = a.Name == "unroll", a.Name == "loop"
		case !isLoop && (a.Name == "flatten" || a.Name == "branch"):
			h.Flatten, h.DontFlatten = a.Name == "flatten", a.Name == "branch"
		}
	}
	return n
}
