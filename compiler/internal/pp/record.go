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

// A Macro is an object-like macro that is still defined at the end of the input, and
// that has meant the same since its first use.
type Macro struct {
	Name string
	Pos  source.Pos // of the name; in the file PreambleName if it came from there
	Body []Token    // fully expanded, as it would be at the end of the input

	// UnsignedLiterals says that an integer literal which is too large for int is a uint.
	UnsignedLiterals bool
}

// A macroHistory tells which macros have changed their meaning after a use. Its
// clock counts definitions.
type macroHistory struct {
	names  map[string]*nameHistory
	latest int // the last change among the macros expanded since it was reset
}

type nameHistory struct {
	definition *macro // the last, even if it has been undefined
	changed    int    // when it was last defined in a new way, or 0
	// When it was first used, or 0. A use in #if counts only if code has none, since
	// it may only have asked whether to define the macro anew.
	inCode, inCondition int
}

// noteDefinition keeps the history if macros are being recorded.
func (p *Preprocessor) noteDefinition(m *macro) {
	if p.in.Record == nil {
		return
	}
	if p.history.names == nil {
		p.history.names = map[string]*nameHistory{}
	}
	h := p.history.names[m.name]
	if h == nil {
		h = &nameHistory{}
		p.history.names[m.name] = h
	}
	if h.definition == nil || !h.definition.sameAs(m) {
		h.definition, h.changed = m, p.macros.defined
	}
}

func (p *Preprocessor) noteUse(m *macro) {
	h := p.history.names[m.name]
	switch {
	case h == nil:
	case p.in.Record == nil:
		p.history.latest = max(p.history.latest, h.changed)
	case p.inDirective:
		h.inCondition = cmp.Or(h.inCondition, p.macros.defined)
	default:
		h.inCode = cmp.Or(h.inCode, p.macros.defined)
	}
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
		p.diags, p.history.latest = source.NewDiagnostics(diags.Set), 0
		body := p.expandAll(nil, []Token{{Kind: Ident, Text: m.name, Pos: m.pos}})
		if p.stopped {
			break
		}
		h := p.history.names[m.name]
		if p.diags.ErrorCount() == 0 && p.history.latest <= cmp.Or(h.inCode, h.inCondition, p.macros.defined) {
			record.Macros = append(record.Macros, Macro{m.name, m.pos, body, p.LooseNumbers})
		}
	}
	p.diags, p.stopped = diags, false
}
