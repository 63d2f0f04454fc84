package pp

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A Record receives what preprocessing otherwise discards.
type Record struct {
	Comments []Comment // in the order read, without those in skipped groups
	Macros   []Macro   // in order of definition
}

// A Comment is one comment, with its "//" or "/*" and "*/".
type Comment struct {
	Pos  source.Pos
	Text string
}

// A Macro is an object-like macro that is still defined at the end of the input.
type Macro struct {
	Name string
	Pos  source.Pos // of the name; in the file PreambleName if it came from there
	Body []Token    // fully expanded, as it would be at the end of the input
}

// recordMacros leaves out a macro that does not expand cleanly: that is an
// error only where a shader uses it.
func (p *Preprocessor) recordMacros(record *Record) {
	var defined []*macro
	for _, m := range p.macros.byName {
		if m != nil && !m.takesArguments && m.pos != source.NoPos {
			defined = append(defined, m)
		}
	}
	slices.SortFunc(defined, func(a, b *macro) int { return cmp.Compare(a.serial, b.serial) })

	diags := p.diags
	for _, m := range defined {
		p.diags = source.NewDiagnostics(diags.Set)
		body := p.expandAll(nil, []Token{{Kind: Ident, Text: m.name, Pos: m.pos}})
		if p.stopped {
			break
		}
		if p.diags.ErrorCount() == 0 {
			record.Macros = append(record.Macros, Macro{m.name, m.pos, body})
		}
	}
	p.diags, p.stopped = diags, false
}
