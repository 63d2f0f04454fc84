package emit

import (
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"
)

// comment returns one line of comment. Whatever the text, it is only text: it
// cannot end the comment, or read as a directive to any Go tool.
func comment(text string) string {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text))
	if strings.HasPrefix(text, "+build") || strings.HasPrefix(text, "go:") {
		text = `"` + text + `"`
	}
	return strings.TrimSpace("// " + text)
}

// doc begins a declaration with a comment of our own words, and then a paragraph of the shader's.
func (p *printer) doc(ours string, theirs ...string) {
	p.built = true
	p.Line()
	for line := range strings.Lines(ours) {
		p.Comment(comment(line))
	}
	if len(theirs) > 0 {
		p.Comment(comment(""))
	}
	for _, line := range theirs {
		p.Comment(comment(line))
	}
}

// fieldComments returns the comments of a struct field. One line of the shader's
// follows the summary, and more lines go above.
func fieldComments(summary string, doc []string) (above []string, beside string) {
	switch {
	case summary == "":
		return each(doc, comment), ""
	case len(doc) == 1:
		return nil, comment(summary + ": " + doc[0])
	}
	return each(doc, comment), comment(summary)
}

// field adds a struct field, with its comments.
func field(g *jen.Group, name string, t jen.Code, summary string, doc []string) {
	above, beside := fieldComments(summary, doc)
	for _, line := range above {
		g.Comment(line)
	}
	if line := g.Id(name).Add(t); beside != "" {
		line.Comment(beside)
	}
}
