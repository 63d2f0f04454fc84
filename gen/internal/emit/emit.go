// Package emit prints a model as Go source.
package emit

import (
	"bytes"
	"fmt"
	"go/format"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/support"
)

type printer struct {
	*jen.File
	renamed map[string]string
	// checked says that the user's types have passed their check, and stand in
	// for generated ones.
	checked bool
}

func newPrinter(m *model.Model, pkg string) *printer {
	p := &printer{File: jen.NewFile(pkg), renamed: m.Renamed}
	p.HeaderComment(gopkg.Header)
	for _, imported := range [...]string{"structs", "unsafe"} {
		p.ImportName(imported, imported)
		if alias, ok := m.Renamed[imported]; ok {
			p.ImportAlias(imported, alias)
		}
	}
	return p
}

func (p *printer) render() ([]byte, error) {
	var out bytes.Buffer
	if err := p.Render(&out); err != nil {
		return nil, fmt.Errorf("internal error, please report it: generated code does not parse: %.500w", err)
	}
	return out.Bytes(), nil
}

// Bindings returns the generated file, which ends with its manifest.
func Bindings(m *model.Model, pkg string, manifest gopkg.Manifest) ([]byte, error) {
	p := newPrinter(m, pkg)
	p.checked = true
	p.Anon("embed")
	for _, c := range m.Constants {
		p.constant(c)
	}
	for _, d := range m.Decls {
		p.decl(d)
	}
	for _, pipeline := range m.Pipelines {
		p.pipeline(pipeline)
	}
	for _, s := range m.Shaders {
		p.module(s)
	}
	p.guards(m.Decls)
	text, err := p.render()
	return append(text, manifest.String()...), err
}

// Types returns only the constants and types, for the check of the user's own.
func Types(m *model.Model, pkg string) ([]byte, error) {
	p := newPrinter(m, pkg)
	for _, c := range m.Constants {
		p.constant(c)
	}
	for _, d := range m.Decls {
		p.decl(d)
	}
	return p.render()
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
func (p *printer) support(name string) *jen.Statement {
	if other, ok := p.renamed[name]; ok {
		name = other
	}
	return jen.Id(name)
}

func (p *printer) goType(t *model.Type) *jen.Statement {
	switch {
	case t.Decl != nil:
		return jen.Id(t.Decl.Name)
	case t.Elem != nil:
		return jen.Index(number(t.Len)).Add(p.goType(t.Elem))
	}
	args := make([]jen.Code, len(t.Args))
	for i, arg := range t.Args {
		args[i] = p.goType(arg)
	}
	return p.support(t.Name).Types(args...)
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
	p.Const().Id(c.Name).Op("=").Add(value)
}

func (p *printer) module(s *model.Shader) {
	p.Line()
	p.Comment("//go:embed " + s.Embed) // the name has been made safe
	p.Var().Id(s.Var).Index().Byte()
}
