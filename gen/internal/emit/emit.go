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
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
	"github.com/go-shadergen/shadergen/gen/internal/support"
)

// A printer prints a run of declarations.
type printer struct {
	*jen.File
	model   *model.Model
	imports []string // the paths that the run uses
	rows    []string // what the stand-ins in the File stand for
	plain   []byte   // text that follows the File, and needs no formatting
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
	text, err := file(printer{model: m, imports: []string{"embed"}, checked: true}, pkg, slices.Concat(
		steps(m.Constants, (*printer).constant),
		steps(m.Decls, (*printer).decl),
		steps(m.Sets, (*printer).set),
		steps(m.Pipelines, (*printer).pipeline),
		steps(m.Families, (*printer).family),
		steps(m.Kernels, (*printer).kernel),
		sdlSteps(&m.SDL),
		[]step{packageGuards(manifest.Guard)},
		steps(m.Modules(), (*printer).module),
		steps(m.Decls, (*printer).guards),
		markGuards(m),
	))
	return append(text, manifest.String()...), err
}

// Types returns only the constants and types, for the check of the user's own.
func Types(m *model.Model, pkg string) ([]byte, error) {
	return file(printer{model: m}, pkg, append(steps(m.Constants, (*printer).constant), steps(m.Decls, (*printer).decl)...))
}

// file prints runs of steps side by side, since formatting takes longer than compiling.
func file(setup printer, pkg string, all []step) ([]byte, error) {
	runs := slices.Collect(slices.Chunk(all, 16))
	texts, imports, errs := make([][]byte, len(runs)), make([][]string, len(runs)), make([]error, len(runs))
	parallel.For(len(runs), func(i int) {
		p := setup
		p.File, p.imports = jen.NewFile(pkg), slices.Clone(setup.imports)
		for _, step := range runs[i] {
			step(&p)
		}
		var out bytes.Buffer
		errs[i] = p.Render(&out)
		_, texts[i], _ = bytes.Cut(out.Bytes(), []byte("\n")) // the package clause
		texts[i], imports[i] = append(p.withRows(texts[i]), p.plain...), p.imports
	})
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("internal error, please report it: generated code does not parse: %.500w", err)
	}
	return slices.Concat(slices.Insert(texts, 0, setup.head(pkg, slices.Concat(imports...)))...), nil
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
func (p *printer) memory(pointer, value string) *jen.Statement {
	return jen.Id(fmt.Sprintf("(*[%s.Sizeof(%s)]byte)(%[1]s.Pointer(%[3]s))[:]", p.use("unsafe"), value, pointer))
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

// comment returns one line of comment. Whatever the text, it is only text: it
// cannot end the comment, or read as a directive to any Go tool.
func comment(text string) *jen.Statement {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text))
	if strings.HasPrefix(text, "+build") || strings.HasPrefix(text, "go:") {
		text = `"` + text + `"`
	}
	return jen.Comment(strings.TrimSpace("// " + text))
}

// doc adds a doc comment of our own words, and then a paragraph of the shader's.
func (p *printer) doc(ours string, theirs ...string) {
	p.Line()
	for line := range strings.Lines(ours) {
		p.Add(comment(line))
	}
	if len(theirs) > 0 {
		p.Add(comment(""))
	}
	for _, line := range theirs {
		p.Add(comment(line))
	}
}

// field adds a struct field. One line of the shader's comment follows the
// summary, and more lines go above.
func field(g *jen.Group, name string, t jen.Code, summary string, doc []string) {
	if len(doc) == 1 && summary != "" {
		summary, doc = summary+": "+doc[0], nil
	}
	for _, line := range doc {
		g.Add(comment(line))
	}
	if line := g.Id(name).Add(t); summary != "" {
		line.Add(comment(summary))
	}
}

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
	value := jen.Id(fmt.Sprint(c.Value))
	if f, ok := c.Value.(float64); ok {
		value = jen.Lit(f)
	}
	name := p.Const().Id(c.Name)
	if c.Enum != nil {
		name.Add(p.declared(c.Enum))
	}
	name.Op("=").Add(value)
}

func (p *printer) module(s *model.Shader) {
	p.Line()
	p.Comment("//go:embed " + s.Embed) // the name has been made safe
	p.Var().Id(s.Var).Index().Byte()
}
