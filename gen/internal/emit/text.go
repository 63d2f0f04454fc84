package emit

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// Types and methods are built with jennifer, and formatted. Pipelines and guards
// are data of a few fixed shapes, and most of the output. Formatting them would
// take longer than compiling their shaders, so they are printed as gofmt leaves
// them, with the help of this file.

// A line is up to three cells that align with those of its neighbours: a name,
// a type or a value, and a comment.
type line [3]string

// maxAlignedKey is the length beyond which gofmt decides by the other keys whether to align one.
const maxAlignedKey = 40

// braces returns the lines, indented and aligned, between braces.
func braces(lines []line) string {
	if len(lines) == 0 {
		return "{}"
	}
	size := 0
	for _, l := range lines {
		size += len(l[0]) + len(l[1]) + len(l[2]) + maxAlignedKey
	}
	var b strings.Builder
	b.Grow(size)
	b.WriteString("{\n")
	var widths [2]int
	for i, l := range lines {
		b.WriteByte('\t')
		for column, cell := range l {
			for part := range strings.Lines(cell) {
				if b.WriteString(part); strings.HasSuffix(part, "\n") {
					b.WriteByte('\t')
				}
			}
			if column == len(widths) || l[column+1] == "" {
				break
			}
			if i == 0 || lines[i-1][column+1] == "" {
				widths[column] = columnWidth(lines[i:], column)
			}
			b.WriteString(strings.Repeat(" ", widths[column]+1-utf8.RuneCountInString(cell)))
		}
		b.WriteByte('\n')
	}
	b.WriteByte('}')
	return b.String()
}

// columnWidth returns the width of a column, which ends at the first line that has nothing after it.
func columnWidth(lines []line, column int) (width int) {
	for _, l := range lines {
		if l[column+1] == "" {
			break
		}
		width = max(width, utf8.RuneCountInString(l[column]))
	}
	return width
}

// element returns a line of a composite literal. A value of several lines aligns with nothing.
func (p *printer) element(key, value string) line {
	p.irregular = p.irregular || len(key) > maxAlignedKey
	if strings.Contains(value, "\n") {
		return line{key + ": " + value + ","}
	}
	return line{key + ":", value + ","}
}

// rows returns the braces of a composite literal that has a line for each item.
func rows[T any](items []T, value func(T) string) string {
	return braces(each(items, func(item T) line { return line{value(item) + ","} }))
}

// inline returns the braces of a composite literal on one line.
func inline(elements ...string) string { return "{" + strings.Join(elements, ", ") + "}" }

func keyed(key string, n int) string { return key + ": " + strconv.Itoa(n) }

// fieldLines returns a struct's field, below its comments.
func fieldLines(name, typeName, summary string, doc []string) []line {
	above, beside := fieldComments(summary, doc)
	return append(each(above, func(text string) line { return line{text} }), line{name, typeName, beside})
}

func (p *printer) write(parts ...string) { p.plain = append(p.plain, parts...) }

// writeDoc adds a doc comment of one line.
func (p *printer) writeDoc(text string) {
	// gofmt turns these into quotation marks, and a file's name may hold them.
	p.irregular = p.irregular || strings.Contains(text, "''") || strings.Contains(text, "``")
	p.write("\n", comment(text), "\n")
}

// supportName returns a name from the support code.
func (p *printer) supportName(name string) string { return cmp.Or(p.renamed[name], name) }

func (p *printer) typeName(t *model.Type) string {
	switch {
	case t.Decl != nil:
		return t.Decl.Name
	case t.Elem != nil:
		return "[" + strconv.Itoa(t.Len) + "]" + p.typeName(t.Elem)
	case len(t.Args) == 0:
		return p.supportName(t.Name)
	}
	return p.supportName(t.Name) + "[" + strings.Join(each(t.Args, p.typeName), ", ") + "]"
}

func each[T, R any](items []T, convert func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}
