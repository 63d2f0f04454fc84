// Package emit prints a model as Go source.
package emit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
	"github.com/go-shadergen/shadergen/gen/internal/support"
)

// A printer prints a run of declarations.
type printer struct {
	*jen.File
	renamed map[string]string
	imports []string
	// checked says that the user's types have passed their check, and stand in
	// for generated ones.
	checked bool

	built     bool     // the File holds a declaration
	plain     []string // text that follows the File
	irregular bool     // plain needs formatting after all
}

// A step prints the declarations for one thing.
type step func(*printer)

func steps[T any](items []T, print func(*printer, T)) []step {
	return each(items, func(item T) step { return func(p *printer) { print(p, item) } })
}

// Bindings returns the generated file, which ends with its manifest.
func Bindings(m *model.Model, pkg string, manifest gopkg.Manifest) ([]byte, error) {
	return file(printer{renamed: m.Renamed, imports: []string{"embed"}, checked: true}, pkg, slices.Concat(
		steps(m.Constants, (*printer).constant),
		steps(m.Decls, (*printer).decl),
		steps(m.Pipelines, (*printer).pipeline),
		steps(m.Shaders, (*printer).module),
		steps(m.Decls, (*printer).guards),
		[]step{func(p *printer) { p.write(manifest.String()) }},
	))
}

// Types returns only the constants and types, for the check of the user's own.
func Types(m *model.Model, pkg string) ([]byte, error) {
	return file(printer{renamed: m.Renamed}, pkg, append(steps(m.Constants, (*printer).constant), steps(m.Decls, (*printer).decl)...))
}

// stepsPerRun is enough to repay the cost of starting a formatter.
const stepsPerRun = 16

// file prints runs of steps side by side. The steps that print plain text must come last.
func file(setup printer, pkg string, all []step) ([]byte, error) {
	runs := slices.Collect(slices.Chunk(all, stepsPerRun))
	texts, imports, errs := make([][]byte, len(runs)), make([][]string, len(runs)), make([]error, len(runs))
	parallel.For(len(runs), func(i int) {
		p := setup
		p.File, p.imports = jen.NewFile(pkg), slices.Clone(setup.imports)
		for _, step := range runs[i] {
			step(&p)
		}
		texts[i], errs[i] = p.text()
		imports[i] = p.imports
	})
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("internal error, please report it: generated code does not parse: %.500w", err)
	}
	return bytes.Join(slices.Insert(texts, 0, setup.head(pkg, slices.Concat(imports...))), nil), nil
}

// text returns all that p has printed.
func (p *printer) text() (text []byte, err error) {
	if text = concatenate(p.plain); p.irregular {
		text, err = format.Source(text)
	}
	if !p.built || err != nil {
		return text, err
	}
	var out bytes.Buffer
	err = p.Render(&out)
	_, built, _ := bytes.Cut(out.Bytes(), []byte("\n")) // the package clause
	return append(built, text...), err
}

func concatenate(parts []string) []byte {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	text := make([]byte, 0, size)
	for _, part := range parts {
		text = append(text, part...)
	}
	return text
}

func (p *printer) head(pkg string, imports []string) []byte {
	text := []byte(gopkg.Header + "\n\npackage " + pkg + "\n\nimport (\n")
	slices.Sort(imports)
	for _, imported := range slices.Compact(imports) {
		alias := p.renamed[imported]
		if imported == "embed" {
			alias = "_"
		}
		text = append(text, "\t"+strings.TrimSpace(alias+" "+strconv.Quote(imported))+"\n"...)
	}
	return append(text, ")\n"...)
}

// imported returns a name from a standard package.
func (p *printer) imported(pkg, name string) *jen.Statement { return jen.Id(p.use(pkg)).Dot(name) }

// use imports a standard package, and returns its name in the file.
func (p *printer) use(pkg string) string {
	if !slices.Contains(p.imports, pkg) {
		p.imports = append(p.imports, pkg)
	}
	return cmp.Or(p.renamed[pkg], pkg)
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
func (p *printer) support(name string) *jen.Statement { return jen.Id(p.supportName(name)) }

func (p *printer) goType(t *model.Type) *jen.Statement { return jen.Id(p.typeName(t)) }

func number(n int) *jen.Statement { return jen.Id(strconv.Itoa(n)) }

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
