package source

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// MaxErrors is the number of errors, and of warnings, that are kept.
const MaxErrors = 1000

// maxChain bounds the notes on the macros and includes that led to a place.
const maxChain = 8

// Severity says whether a diagnostic fails the compilation.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// A Diagnostic is an error or a warning. Its Pos may be NoPos.
type Diagnostic struct {
	Severity Severity
	Pos      Pos
	Message  string
	Notes    []Note
	Advice   bool
}

// Advise marks a warning about code that glslang takes in silence, and returns d.
// Builds that fail on any message must not see it.
func (d *Diagnostic) Advise() *Diagnostic {
	d.Advice = d.Severity == Warning
	return d
}

// A Note adds to a diagnostic. Its Pos may be NoPos.
type Note struct {
	Pos     Pos
	Message string
}

// Notef adds a note and returns d.
func (d *Diagnostic) Notef(pos Pos, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{pos, fmt.Sprintf(format, args...)})
	return d
}

// Diagnostics collects the errors and warnings of one compilation.
type Diagnostics struct {
	Set *Set

	list   []*Diagnostic
	counts [2]int // by severity, including those that were not kept
	halted bool
}

// NewDiagnostics returns an empty list whose positions lie in set.
func NewDiagnostics(set *Set) *Diagnostics { return &Diagnostics{Set: set} }

// Errorf reports an error. The result is never nil.
func (ds *Diagnostics) Errorf(pos Pos, format string, args ...any) *Diagnostic {
	return ds.add(Error, pos, fmt.Sprintf(format, args...))
}

// Warnf reports a warning. The result is never nil.
func (ds *Diagnostics) Warnf(pos Pos, format string, args ...any) *Diagnostic {
	return ds.add(Warning, pos, fmt.Sprintf(format, args...))
}

func (ds *Diagnostics) add(severity Severity, pos Pos, message string) *Diagnostic {
	d := &Diagnostic{Severity: severity, Pos: pos, Message: message}
	if ds.halted {
		return d
	}
	if cycle := ds.Set.cycleError(d); cycle != nil {
		ds.list, ds.halted = append(ds.list, cycle), true
		ds.counts[Error]++
		return d
	}
	ds.counts[severity]++
	switch n := ds.counts[severity]; {
	case n <= MaxErrors:
		ds.list = append(ds.list, d)
	case n == MaxErrors+1 && severity == Error:
		last := &Diagnostic{Pos: pos, Message: fmt.Sprintf("too many errors: the limit is %d", MaxErrors)}
		ds.list = append(ds.list, last)
	}
	return d
}

// Halt drops all further diagnostics, after an error of which they would only be consequences.
func (ds *Diagnostics) Halt() { ds.halted = true }

// ErrorCount returns the number of errors reported so far.
func (ds *Diagnostics) ErrorCount() int { return ds.counts[Error] }

// Full reports whether further errors are dropped. The preprocessor then
// ends the input, so that no parser has to ask.
func (ds *Diagnostics) Full() bool { return ds.halted || ds.counts[Error] > MaxErrors }

// All returns the diagnostics in the order in which they were reported.
func (ds *Diagnostics) All() []*Diagnostic { return ds.list }

// String renders every diagnostic with its source line and notes.
func (ds *Diagnostics) String() string {
	var b strings.Builder
	for _, d := range ds.list {
		b.WriteString(Render(ds.Set.Position(d.Pos), d.Severity.String(), d.Message, ds.Set.LineText(d.Pos)))
		for _, n := range append(ds.Set.Origin(d.Pos), d.Notes...) {
			b.WriteString(Render(ds.Set.Position(cmp.Or(n.Pos, d.Pos)), "note", n.Message, ds.Set.LineText(n.Pos)))
		}
	}
	return b.String()
}

// Origin returns notes on the macros and includes that led to pos, innermost first.
func (s *Set) Origin(pos Pos) []Note {
	var notes []Note
	for p := pos; p&expansionBit != 0 && len(notes) < maxChain; {
		e := s.expansions[p&^expansionBit]
		if f, offset := s.Locate(e.definition); f != nil {
			notes = append(notes, Note{e.definition, "in the expansion of macro '" + leadingName(f.Text[offset:]) + "'"})
		}
		p = e.use
	}
	f, _ := s.Locate(pos)
	for n := 0; f != nil && f.IncludedAt != NoPos && n < maxChain; n++ {
		notes = append(notes, Note{f.IncludedAt, "included from here"})
		f, _ = s.Locate(f.IncludedAt)
	}
	return notes
}

func leadingName(text string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return text[:len(text)-len(rest)]
}
