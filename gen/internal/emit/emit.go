// Package emit prints a model as Go source.
package emit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
	"github.com/go-shadergen/shadergen/gen/internal/support"
)

// A printer prints a run of declarations.
type printer struct {
	page
	model   *model.Model
	imports []string // the paths that the run uses
	// checked says that the user's types have passed their check, and stand in
	// for generated ones.
	checked bool
	part    gopkg.Constraint // of the file, if it is a part of the output
}

// A step prints the declarations for one thing.
type step func(*printer)

func steps[T any](items []T, print func(*printer, T)) []step {
	return each(items, func(item T) step { return func(p *printer) { print(p, item) } })
}

// Bindings returns the generated file, which ends with its manifest.
func Bindings(m *model.Model, pkg string, manifest gopkg.Manifest) ([]byte, error) {
	return file(printer{model: m, imports: []string{"embed"}, checked: true}, pkg, slices.Concat(
		steps(m.Constants, (*printer).constant),
		steps(m.Decls, (*printer).decl),
		steps(m.Sets, (*printer).set),
		steps(m.Pipelines, (*printer).pipeline),
		steps(m.Families, (*printer).family),
		steps(m.Kernels, (*printer).kernel),
		sdlSteps(&m.SDL),
		[]step{packageGuards(manifest.Guard)},
		steps(m.Passages, (*printer).passage),
		steps(m.Modules(), (*printer).module),
		steps(m.Decls, (*printer).guards),
		markGuards(m),
		[]step{func(p *printer) { p.write(manifest.String()) }},
	))
}

// Types returns only the constants and types, for the check of the user's own.
func Types(m *model.Model, pkg string) ([]byte, error) {
	return file(printer{model: m}, pkg, append(steps(m.Constants, (*printer).constant), steps(m.Decls, (*printer).decl)...))
}

// buffers saves each run from growing a text of its own.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// file prints runs of steps side by side.
func file(setup printer, pkg string, all []step) ([]byte, error) {
	runs := slices.Collect(slices.Chunk(all, 16))
	texts, imports, errs := make([][]byte, len(runs)), make([][]string, len(runs)), make([]error, len(runs))
	parallel.For(len(runs), func(i int) {
		p, buffer := setup, buffers.Get().(*[]byte)
		defer buffers.Put(buffer)
		p.text, p.imports = (*buffer)[:0], slices.Clone(setup.imports)
		for _, step := range runs[i] {
			step(&p)
		}
		*buffer, texts[i], imports[i], errs[i] = p.text, bytes.Clone(p.text), p.imports, p.err
	})
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("internal error, please report it: generated code does not parse: %.500w", err)
	}
	return bytes.Join(slices.Insert(texts, 0, setup.head(pkg, slices.Concat(imports...))), nil), nil
}

func (p *printer) head(pkg string, imports []string) []byte {
	var standard, others string
	slices.Sort(imports)
	for _, imported := range slices.Compact(imports) {
		line := strconv.Quote(imported) + "\n"
		if name := p.importName(imported); imported == "embed" {
			line = "_ " + line
		} else if name != path.Base(imported) {
			line = name + " " + line
		}
		if p.model.Imports[imported] == "" {
			standard += "\t" + line
		} else {
			others += "\t" + line
		}
	}
	if standard != "" && others != "" {
		standard += "\n"
	}
	return []byte(gopkg.Header + "\n\npackage " + pkg + "\n\nimport (\n" + standard + others + ")\n")
}

func (p *printer) importName(path string) string {
	return cmp.Or(p.model.Imports[path], p.model.Renamed[path], path)
}

// imported returns a name from the package with an import path, or from this one if that is empty.
func (p *printer) imported(pkg, name string) *jen.Statement { return jen.Id(p.importedText(pkg, name)) }

func (p *printer) importedText(pkg, name string) string {
	if pkg == "" {
		return name
	}
	return p.use(pkg) + "." + name
}

// use imports a package, and returns its name in the file.
func (p *printer) use(pkg string) string {
	if !slices.Contains(p.imports, pkg) {
		p.imports = append(p.imports, pkg)
	}
	return p.importName(pkg)
}

// Support returns a file of support code.
func Support(m *model.Model, pkg string, f support.File) ([]byte, error) {
	text := []byte(gopkg.Header + "\n\npackage " + pkg + "\n\n" + f.Text(m.Renamed))
	if len(m.Renamed) == 0 {
		return text, nil
	}
	return format.Source(text)
}

// support returns a name from the support code.
func (p *printer) support(name string) *jen.Statement { return jen.Id(p.supportText(name)) }

func (p *printer) supportText(name string) string {
	return p.importedText(p.model.Support.Path, p.supportName(name))
}

// supportName leaves out the package, as the name of an embedded field does.
func (p *printer) supportName(name string) string {
	if p.model.Support.Path != "" {
		return cmp.Or(p.model.Support.Renamed[name], name)
	}
	return cmp.Or(p.model.Renamed[name], name)
}

func (p *printer) declared(d *model.Decl) *jen.Statement { return p.imported(d.Pkg, d.Name) }

// memory returns the bytes that a pointer leads to. A generic function would cost more to build.
func (p *printer) memory(pointer, value string) string {
	unsafe := p.use("unsafe")
	return "(*[" + unsafe + ".Sizeof(" + value + ")]byte)(" + unsafe + ".Pointer(" + pointer + "))[:]"
}

func (p *printer) goType(t *model.Type) *jen.Statement { return jen.Id(p.typeText(t)) }

func (p *printer) typeText(t *model.Type) string {
	switch {
	case t.Decl != nil:
		return p.importedText(t.Decl.Pkg, t.Decl.Name)
	case t.Elem != nil:
		return "[" + strconv.Itoa(t.Len) + "]" + p.typeText(t.Elem)
	case t.Pkg != "" || !strings.HasPrefix(t.Name, "Shader"):
		return p.importedText(t.Pkg, t.Name)
	case len(t.Args) == 0:
		return p.supportText(t.Name)
	}
	return p.supportText(t.Name) + "[" + strings.Join(each(t.Args, p.typeText), ", ") + "]"
}

func number(n int) *jen.Statement { return jen.Id(strconv.Itoa(n)) }

// multiline returns a composite literal's braces, with each element on its own line.
func multiline(elements ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

func keyed(key string, value jen.Code) jen.Code { return jen.Id(key + ":").Add(value) }

func (p *printer) constant(c *model.Constant) {
	if c.Borrowed {
		return
	}
	p.doc(c.Name+" "+c.Summary, c.Doc...)
	name, value := c.Name, fmt.Sprint(c.Value)
	if c.Enum != nil {
		name += " " + p.importedText(c.Enum.Pkg, c.Enum.Name)
	}
	if _, isFloat := c.Value.(float64); isFloat && !strings.ContainsAny(value, ".e") {
		value += ".0"
	}
	p.line("const ", name, " = ", value)
}

func (p *printer) module(s *model.Shader) {
	p.write("\n//go:embed ", s.Embed, "\nvar ", s.Var, " []byte\n") // the file's name has been made safe
}
