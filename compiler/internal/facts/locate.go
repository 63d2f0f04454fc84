package facts

import (
	"strings"
	"unicode/utf8"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A locator describes many places. It counts columns from the place before, so
// that a shader on one long line does not take quadratic time.
type locator struct {
	*source.Set
	file                       *source.File
	start, end, offset, column int // of the last line, and the last place in it
}

func (l *locator) describe(pos source.Pos) (position source.Position, lineText string) {
	file, offset := l.Locate(pos)
	if file == nil {
		return source.Position{}, ""
	}
	if file != l.file || offset < l.start || offset > l.end {
		start := strings.LastIndexByte(file.Text[:offset], '\n') + 1
		line, _, _ := strings.Cut(file.Text[start:], "\n")
		*l = locator{l.Set, file, start, start + len(line), start, 1}
	}
	if offset >= l.offset {
		l.column += utf8.RuneCountInString(file.Text[l.offset:offset])
	} else {
		l.column -= utf8.RuneCountInString(file.Text[offset:l.offset])
	}
	l.offset = offset
	line := l.Line(pos)
	if l.end-l.start <= maxDeclaration { // a longer line is not worth quoting
		lineText = file.Text[l.start:l.end]
	}
	return source.Position{File: line.File, Line: line.Line, Column: l.column}, lineText
}
