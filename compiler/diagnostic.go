package compiler

import (
	"cmp"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A Position is a place in a source file, as #line has numbered it.
// The zero value is no place.
type Position struct {
	File   string
	Line   int
	Column int // in characters, from 1
}

// IsValid reports whether p is a place.
func (p Position) IsValid() bool { return p.Column > 0 }

// String returns "file:line:column".
func (p Position) String() string { return p.internal().String() }

func (p Position) internal() source.Position {
	return source.Position{File: p.File, Line: p.Line, Column: p.Column}
}

func positionOf(files *source.Set, pos source.Pos) Position {
	return exportPosition(files.Position(pos))
}

func exportPosition(p source.Position) Position { return Position{p.File, p.Line, p.Column} }

// A Severity says whether a diagnostic fails the compilation.
type Severity uint8

// The severities.
const (
	SeverityError Severity = iota
	SeverityWarning
)

// String returns "error" or "warning".
func (s Severity) String() string { return source.Severity(s).String() }

// A Diagnostic is an error or a warning.
type Diagnostic struct {
	Severity Severity
	Position Position
	Message  string
	LineText string // the source line at Position
	Notes    []Note
	Advice   bool // a warning of ours, about code that glslang takes in silence
}

// A Note adds to a diagnostic: a macro or #include that led there, an earlier
// declaration, a suggestion.
type Note struct {
	Position Position
	Message  string
	LineText string
}

// String returns "file:line:column: error: text", the source line with a
// caret, and the notes likewise.
func (d Diagnostic) String() string {
	text := source.Render(d.Position.internal(), d.Severity.String(), d.Message, d.LineText)
	for _, n := range d.Notes {
		text += source.Render(cmp.Or(n.Position, d.Position).internal(), "note", n.Message, n.LineText)
	}
	return strings.TrimSuffix(text, "\n")
}

// An Error is a compilation that failed for what is in its sources.
type Error struct {
	Diagnostics []Diagnostic // warnings too, in the order found
	Linking     bool         // each source was right by itself
}

// Error returns every diagnostic, rendered.
func (e *Error) Error() string {
	texts := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		texts[i] = d.String()
	}
	return strings.Join(texts, "\n")
}

func export(diags *source.Diagnostics) []Diagnostic {
	var list []Diagnostic
	files := diags.Set
	for _, d := range diags.All() {
		files.Detach()
		out := Diagnostic{Severity(d.Severity), positionOf(files, d.Pos), d.Message, files.LineText(d.Pos), nil, d.Advice}
		for _, n := range append(files.Origin(d.Pos), d.Notes...) {
			out.Notes = append(out.Notes, Note{positionOf(files, n.Pos), n.Message, files.LineText(n.Pos)})
		}
		list = append(list, out)
	}
	return list
}
