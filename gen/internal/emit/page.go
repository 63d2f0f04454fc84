package emit

// This file lays out what most of the output consists of, as gofmt would: comments, struct
// types and literals with an element on each line. gofmt itself takes longer over them than
// the compiler takes over the shaders. All else is built with jennifer, and passes through gofmt.

import (
	"bytes"
	"errors"
	"go/doc/comment"
	"go/format"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"
)

// gofmt aligns all neighbouring pairs of a literal up to these sizes, in bytes. Past them it is asked.
const (
	maxAlignedKey   = 40
	maxAlignedValue = 100_000
)

// maxOneLiner is the size of a function's header and body up to which gofmt leaves them on one line.
const maxOneLiner = 100

// A page is formatted Go text.
type page struct {
	text  []byte
	rows  []row // the lines after text, whose cells are yet to be aligned
	depth int   // of indentation
	start int   // in text, of the declaration at hand
	rough bool  // that declaration needs gofmt
	err   error
}

// A row is a field, which may have a comment, or a pair, which has a comma.
type row struct{ name, value, comment, comma string }

// line adds a line that is aligned with no other.
func (p *page) line(parts ...string) {
	p.align()
	p.indent()
	p.write(parts...)
	p.write("\n")
}

func (p *page) write(parts ...string) {
	for _, part := range parts {
		p.text = append(p.text, part...)
	}
}

func (p *page) indent() {
	for range p.depth {
		p.text = append(p.text, '\t')
	}
}

// open adds a line that ends in an opening brace.
func (p *page) open(parts ...string) {
	if p.depth == 0 {
		p.start = len(p.text)
	}
	p.line(parts...)
	p.depth++
}

// close adds a line that begins with a closing brace.
func (p *page) close(parts ...string) {
	p.align()
	p.depth--
	if p.line(parts...); p.depth == 0 && p.rough {
		p.gofmt()
	}
}

// reopen ends a struct type, and begins a literal of it.
func (p *page) reopen() {
	p.align()
	p.depth--
	p.line("}{")
	p.depth++
}

// pair adds a keyed element of a literal. The value is one line, as gofmt prints it.
func (p *page) pair(key, value string) {
	p.rough = p.rough || len(key) > maxAlignedKey || len(value) > maxAlignedValue
	p.rows = append(p.rows, row{name: key + ":", value: value, comma: ","})
}

// field adds a struct field. One line of the shader's comment follows the
// summary, and more lines go above.
func (p *page) field(name, goType, summary string, doc []string) {
	if len(doc) == 1 && summary != "" {
		summary, doc = summary+": "+doc[0], nil
	}
	p.comment(doc)
	p.rows = append(p.rows, row{name: name, value: goType, comment: inert(summary)})
}

// openField adds a field whose type is a struct, with lines of its own.
func (p *page) openField(name string) {
	p.field(name, "struct {", "", nil)
	p.align()
	p.depth++
}

// align moves the rows into the text. Their values form one column, and so do the comments of neighbours.
func (p *page) align() {
	var nameWidth, valueWidth int
	for _, r := range p.rows {
		nameWidth = max(nameWidth, utf8.RuneCountInString(r.name))
	}
	for i, r := range p.rows {
		p.indent()
		p.cell(r.name, nameWidth)
		if r.comment == "" {
			p.write(r.value, r.comma, "\n")
			valueWidth = 0
			continue
		}
		if valueWidth == 0 {
			valueWidth = widthBeforeComments(p.rows[i:])
		}
		p.cell(r.value, valueWidth)
		p.write("// ", r.comment, "\n")
	}
	p.rows = p.rows[:0]
}

// widthBeforeComments returns that of the widest value, up to the first row that has no comment.
func widthBeforeComments(rows []row) (width int) {
	for i := 0; i < len(rows) && rows[i].comment != ""; i++ {
		width = max(width, utf8.RuneCountInString(rows[i].value))
	}
	return width
}

func (p *page) cell(text string, width int) {
	p.write(text)
	for range width + 1 - utf8.RuneCountInString(text) {
		p.text = append(p.text, ' ')
	}
}

// doc begins a declaration with a comment of our own words, and then a paragraph of the shader's.
func (p *page) doc(ours string, theirs ...string) {
	p.write("\n")
	if len(theirs) == 0 && !strings.Contains(ours, "\n") {
		p.comment([]string{ours})
	} else {
		p.comment(append(strings.Split(ours+"\n", "\n"), theirs...))
	}
}

// comment adds lines in the form that gofmt gives a doc comment.
func (p *page) comment(lines []string) {
	if len(lines) == 0 {
		return
	}
	if len(lines) == 1 && lines[0] != "" && !strings.ContainsAny(lines[0], "`'#:") { // no quote, heading or link to respell
		p.line("// ", inert(lines[0]))
		return
	}
	doc := new(comment.Parser).Parse(strings.Join(each(lines, inert), "\n"))
	for line := range strings.Lines(string(new(comment.Printer).Comment(doc))) {
		p.line(strings.TrimSpace("// " + line))
	}
}

// inert returns text for one line of comment. Whatever it was, it is only text: it
// cannot end the comment, or read as a directive to any Go tool.
func inert(text string) string {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if (r < ' ' || r > '~') && !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text))
	if strings.HasPrefix(text, "+build") || strings.HasPrefix(text, "go:") {
		return `"` + text + `"`
	}
	return text
}

// oneLiner adds a function of one statement.
func (p *page) oneLiner(header, statement string) {
	if len(header)+len(statement) < maxOneLiner {
		p.line(header, " { ", statement, " }")
	} else {
		p.declare(jen.Id(header).Values(jen.Id(statement)))
	}
}

// declare adds any declaration.
func (p *page) declare(declaration jen.Code) {
	file := jen.NewFile("p")
	file.Add(declaration)
	var out bytes.Buffer
	err := file.Render(&out)
	p.addFormatted(out.Bytes(), err)
}

const packageClause = "package p\n\n"

// gofmt formats the declaration at hand.
func (p *page) gofmt() {
	file, err := format.Source(append([]byte(packageClause), p.text[p.start:]...))
	p.text, p.rough = p.text[:p.start], false
	p.addFormatted(file, err)
}

func (p *page) addFormatted(file []byte, err error) {
	p.text, p.err = append(p.text, bytes.TrimPrefix(file, []byte(packageClause))...), errors.Join(p.err, err)
}
