package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

// interfacePrinter writes a module's interface for people to read.
type interfacePrinter struct {
	out      *tabwriter.Writer
	mapped   map[*reflect.Type]bool // the structs that this block's map has shown
	listed   map[*reflect.Type]bool // the pointees
	pointees []*reflect.Type        // the targets of buffer references, in order of first mention
}

func describeModule(m *reflect.Module) string {
	var text strings.Builder
	p := &interfacePrinter{out: tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0), listed: map[*reflect.Type]bool{}}
	p.header(m)
	for _, e := range m.EntryPoints {
		p.entryPoint(e, len(m.EntryPoints) > 1)
	}
	p.specConstants(m.SpecConstants)
	for _, b := range m.Bindings {
		p.binding(b)
	}
	for _, b := range m.PushConstants {
		p.block("push constants", b)
	}
	for _, b := range m.ShaderRecords {
		p.block("shader record", b)
	}
	for i := 0; i < len(p.pointees); i++ {
		p.line("")
		p.line(listOf("buffer reference "+p.pointees[i].String(), layoutOf(p.pointees[i])))
		p.byteMap(p.pointees[i])
	}
	p.out.Flush()
	return text.String()
}

// maxCell is the widest cell that is aligned with others, all of which are padded to it.
const maxCell = 200

// line writes a row of cells. Names come from the module, so what is not printable is replaced.
func (p *interfacePrinter) line(cells ...string) {
	separator := "\t"
	for i, cell := range cells {
		if len(cell) > maxCell {
			separator = "  "
		}
		cells[i] = strings.Map(func(r rune) rune {
			if !unicode.IsPrint(r) {
				return unicode.ReplacementChar
			}
			return r
		}, cell)
	}
	fmt.Fprintln(p.out, strings.TrimRight(strings.Join(cells, separator), "\t "))
}

// listOf joins the parts that are not empty.
func listOf(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ", ")
}

func textIf(condition bool, format string, args ...any) string {
	if !condition {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func declarationOf(t *reflect.Type, name string) string {
	return strings.TrimSpace(t.String() + " " + name)
}

func (p *interfacePrinter) header(m *reflect.Module) {
	p.line("SPIR-V " + m.Version.String() + textIf(m.Language != spirv.SourceLanguageUnknown, " from %v", m.Language))
	var capabilities []string
	for _, c := range m.Capabilities {
		capabilities = append(capabilities, c.String())
	}
	p.line("capabilities: " + listOf(capabilities...))
	if len(m.Extensions) > 0 {
		p.line("extensions: " + strings.Join(m.Extensions, ", "))
	}
}

func (p *interfacePrinter) entryPoint(e *reflect.EntryPoint, listBindings bool) {
	p.line("")
	p.line(fmt.Sprintf("%v entry point %s", e.Stage, e.Name))
	if size := e.Workgroup; size != [3]int{} {
		p.line("  " + listOf(fmt.Sprintf("workgroup %d x %d x %d", size[0], size[1], size[2]),
			specNote("x", e.WorkgroupSpec[0]), specNote("y", e.WorkgroupSpec[1]), specNote("z", e.WorkgroupSpec[2])))
	}
	p.variables("in", e.Inputs)
	p.variables("out", e.Outputs)
	for _, b := range e.Bindings {
		if listBindings && b.Used {
			p.line("  uses", bindingPlace(b), declarationOf(b.Type, b.Name))
		}
	}
}

func specNote(what string, s *reflect.Specialization) string {
	if s == nil {
		return ""
	}
	ids := strings.ReplaceAll(strings.Trim(fmt.Sprint(s.IDs), "[]"), " ", " and ")
	return what + textIf(s.Derived, " computed") + " from constant " + ids
}

func (p *interfacePrinter) variables(direction string, variables []reflect.Variable) {
	for _, v := range variables {
		place := cmp.Or(textIf(v.Location >= 0, "location %d", v.Location), "no location")
		p.line("  "+direction,
			listOf(place, textIf(v.Component != 0, "component %d", v.Component), textIf(v.Index != 0, "index %d", v.Index)),
			declarationOf(v.Type, v.Name), listOf(v.Semantic, textIf(v.Patch, "patch"), textIf(!v.Used, "unused")))
	}
}

func (p *interfacePrinter) specConstants(constants []reflect.SpecConstant) {
	if len(constants) == 0 {
		return
	}
	p.line("")
	p.line("specialization constants")
	for _, c := range constants {
		value := c.Default()
		if f, ok := value.(float64); ok && c.Type.Width <= 32 {
			value = float32(f)
		}
		p.line(fmt.Sprint("  id ", c.ID), fmt.Sprint(declarationOf(c.Type, c.Name), " = ", value))
	}
}

func bindingPlace(b reflect.Binding) string {
	return cmp.Or(textIf(b.Binding >= 0, "set %d, binding %d", b.Set, b.Binding), "no binding")
}

func (p *interfacePrinter) binding(b reflect.Binding) {
	t, format := b.Type.Base(), ""
	if t.Image != nil && t.Image.Format != spirv.ImageFormatUnknown {
		format = strings.ToLower(t.Image.Format.String())
	}
	p.line("")
	p.line(bindingPlace(b) + ": " + listOf(textIf(b.Descriptor != reflect.NoDescriptor, "%v", b.Descriptor), declarationOf(b.Type, b.Name),
		specNote("count", b.Type.Spec), format, textIf(b.Descriptor == reflect.InputAttachment, "index %d", b.InputAttachment),
		layoutOf(t), strings.ReplaceAll(b.Access.String(), "|", " "), textIf(!b.Used, "unused")))
	if t.Layout != "" {
		p.byteMap(t)
	}
}

func layoutOf(t *reflect.Type) string {
	if tail := t.RuntimeArray(); tail != nil && t.Layout != "" {
		return fmt.Sprintf("%s, %d bytes and %d for each element", t.Layout, tail.Offset, tail.Type.Stride)
	}
	return textIf(t.Layout != "", "%s, %d bytes", t.Layout, t.Size)
}

func (p *interfacePrinter) block(kind string, b reflect.Block) {
	p.line("")
	p.line(kind + ": " + listOf(declarationOf(b.Type, b.Name), string(b.Type.Layout), fmt.Sprintf("range %d+%d", b.Range.Offset, b.Range.Size),
		textIf(b.Used && b.UsedRange != b.Range, "uses %d+%d", b.UsedRange.Offset, b.UsedRange.Size), textIf(!b.Used, "unused")))
	p.byteMap(b.Type)
}
