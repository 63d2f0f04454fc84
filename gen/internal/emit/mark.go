package emit

// This file prints what the user's marked types and constants need. Each piece goes into
// the file of its build constraint, so that the package builds with any tags.

import (
	"bytes"
	"fmt"
	"go/format"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
)

// Part returns the file of what is declared only under one of the model's Constraints.
func Part(m *model.Model, pkg string, c gopkg.Constraint) ([]byte, error) {
	marked := slices.DeleteFunc(slices.Clone(m.Decls), func(d *model.Decl) bool { return len(d.Twins) == 0 })
	text, err := file(printer{model: m, checked: true, part: c}, pkg, append(steps(marked, (*printer).marked), markGuards(m)...))
	if err != nil {
		return nil, err
	}
	text = bytes.Replace(text, []byte("\npackage "), []byte("\n//go:build "+c+"\n\npackage "), 1)
	return format.Source(bytes.Replace(text, []byte("import (\n)\n"), nil, 1))
}

// marked declares a type that the user has twins of.
func (p *printer) marked(d *model.Decl) {
	switch r := d.Replacement(); {
	case r == nil || !p.checked && r.Type != d.Name:
		if p.part == "" {
			p.unmarked(d)
		}
	case p.part == r.Constraint || !p.checked:
		p.replaced(d, r)
	case r.Constraint != "" && p.part == r.Constraint.Not():
		p.unmarked(d)
	}
	for _, twin := range d.Twins {
		if name := "As" + d.Name; p.checked && p.part == twin.Constraint && !twin.Replaces && !twin.Alias && !twin.Omitted[name] {
			p.doc(fmt.Sprintf("%s returns v as a %s, which has the same layout.", name, d.Name))
			p.declare(receiver(twin.Type).Id(name).Params().Op("*").Add(p.declared(d)).Block(
				jen.Return(p.reinterpret(p.declared(d), jen.Id("v"))),
			))
		}
	}
}

func (p *printer) reinterpret(to, pointer jen.Code) *jen.Statement {
	return jen.Parens(jen.Op("*").Add(to)).Call(p.imported("unsafe", "Pointer").Call(pointer))
}

// replaced lets the user's type stand wherever the generated one would.
func (p *printer) replaced(d *model.Decl, twin *model.Twin) {
	if twin.Type != d.Name {
		p.doc(fmt.Sprintf("%s %s\nYour %s has its layout, and takes its place.", d.Name, d.Summary, twin.Type), d.Doc...)
		p.declare(jen.Type().Id(d.Name).Op("=").Id(twin.Type))
	}
	switch {
	case twin.Alias:
	case d.Kind == model.Specialization:
		for _, w := range d.Workgroups {
			if !twin.Omitted[w.Method] {
				p.workgroupMethod(d, w, twin.Type, p.reinterpret(p.layout(d), jen.Id("&v")))
			}
		}
	default:
		p.blockMethods(d, twin.Type, twin.Omitted)
	}
}

// markGuards returns the steps that stop the build once a declaration of the user's has changed.
func markGuards(m *model.Model) []step {
	var all []step
	for _, d := range m.Decls {
		all = append(all, steps(d.Twins, func(p *printer, twin *model.Twin) { p.twinGuards(d, twin) })...)
	}
	return slices.Concat(all, steps(m.Equalities, (*printer).equality), steps(m.Meshes, (*printer).mesh), steps(m.MathUsed, (*printer).mathGuards))
}

func (p *printer) twinGuards(d *model.Decl, twin *model.Twin) {
	if twin.Constraint != p.part {
		return
	}
	p.printf("\n// If one of these fails to compile, %s has changed since it was checked against\n", twin.Type)
	p.printf("// the shader's %s. Run go generate, which shows both layouts.\nfunc _() {\n", d.Name)
	p.fieldGuards(twin.Type, twin.Size, twin.Fields)
	p.printf("}\n")
}

func (p *printer) fieldGuards(name string, size int, fields []usertypes.Field) {
	p.guard("Sizeof", name+"{}", size)
	for _, f := range fields {
		p.guard("Offsetof", name+"{}."+f.Path, f.Offset)
		p.guard("Sizeof", name+"{}."+f.Path, f.Size)
		if f.Type != "" { // only pointers to the same underlying type convert
			p.printf("\tvar _ = (*%s)(&new(%s).%s)\n", f.Type, name, f.Path)
		} else if f.Len > 0 {
			p.printf("\tvar _ [%d]byte = [len(%s{}.%s)]byte{}\n", f.Len, name, f.Path)
		}
	}
}

// equality converts a number that is negative unless the constants are equal.
// The compiler quotes the expression, and with it the advice.
func (p *printer) equality(e *model.Equality) {
	if e.Constraint != p.part {
		return
	}
	n := e.Numbers[0] // the check has found them all equal
	ours, theirs := "float64("+e.Type+")", "float64("+n.String()+")"
	if n.Single {
		ours, theirs = "float64(float32("+e.Type+"))", "float64(float32("+n.String()+"))"
	}
	advice := strconv.Quote(fmt.Sprintf("%s must be %v, as %s is in %s: change both, and run go generate", e.Type, n, n.Name, n.Origin))
	p.printf("\n// This fails to compile unless %s equals the shader's %s.\n", e.Type, n.Name)
	p.printf("const _ = uint(-(%s - %s) * (%[1]s - %[2]s) * float64(len(%s)))\n", ours, theirs, advice)
	if _, isFloat := n.Value.(float64); !isFloat && len(n.String()) > 15 { // a float64 may not tell it from the next integer
		p.printf("const _, _ = uint(%s - %v), uint(%[2]v - %[1]s)\n", e.Type, n)
	}
}

func (p *printer) mesh(m *model.Mesh) {
	if m.Constraint != "" && p.part == m.Constraint.Not() {
		p.printf("\n// %s stands for %s, which is not in this build.\ntype %[1]s = [%[3]d]byte\n", m.GoType.Name, m.Type, m.Size)
	}
	if m.Constraint != p.part {
		return
	}
	name := p.importedText(m.Package.Path, m.Type)
	if m.Constraint != "" {
		p.printf("\ntype %s = %s\n", m.GoType.Name, name)
	}
	var fields []usertypes.Field
	for _, a := range m.Attributes {
		fields = append(fields, slices.DeleteFunc(slices.Clone(a.Guards), func(f usertypes.Field) bool { return slices.Contains(fields, f) })...)
	}
	p.printf("\n// If one of these fails to compile, %s has changed since the vertex\n// attributes were made from it: run go generate.\nfunc _() {\n", name)
	if m.Outline != nil {
		p.printf("\t%s(%s{})\n", m.Guard, name)
	}
	p.fieldGuards(name, m.Size, fields)
	p.printf("}\n")
	if m.Outline != nil {
		p.outline(m)
	}
}

// outline declares a function that takes only a struct with the mesh's field names and tags, which hold its formats.
func (p *printer) outline(m *model.Mesh) {
	var parameters, fields []string
	for i, f := range m.Outline {
		parameters = append(parameters, fmt.Sprint("T", i))
		if fields = append(fields, f.Name+" "+parameters[i]); f.Tag != "" {
			fields[i] += " " + strconv.Quote(f.Tag)
		}
	}
	text, err := format.Source(fmt.Appendf(nil, "func %s[%s any](struct{\n%s\n}) {}\n", m.Guard, strings.Join(parameters, ", "), strings.Join(fields, "\n")))
	if err != nil {
		panic(err) // the names come from a Go file
	}
	p.printf("\n%s", text)
}

func (p *printer) mathGuards(t *model.MathType) {
	if p.part != "" {
		return
	}
	name := p.importedText(t.Package.Path, t.Name)
	p.printf("\n// If one of these fails to compile, %s has changed its layout: run go generate.\nfunc _() {\n", name)
	p.fieldGuards(name, t.Size, t.Guards)
	if t.Underlying != "" {
		p.printf("\tvar _ = (*%s)(new(%s))\n", t.Underlying, name)
	}
	p.printf("}\n")
}
