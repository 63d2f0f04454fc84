// Package source holds the files of one compilation, positions within them,
// and the diagnostics that point at those positions.
package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Pos is a place in the files of a Set. It is either the offset of a byte
// in the concatenation of those files, or the index of a macro expansion.
// Two positions cannot be compared for order.
type Pos uint32

// NoPos is the position of what has no place in the source.
const NoPos Pos = 0

const expansionBit Pos = 1 << 31

// MaxSize is the most source text, in bytes, that one compilation may read,
// counting a file each time it is included.
const MaxSize = 64 << 20

// On a longer line, columns count bytes and no text is shown, so that the cost
// of a diagnostic does not grow with the input.
const longestLine = 16 << 10

// A Position is a Pos as it is reported, which #line may have changed.
type Position struct {
	File   string
	Line   int
	Column int    // in characters, from 1
	Source string // the source string number, as a tree dump and __FILE__ show it
}

// String returns "file:line:column".
func (p Position) String() string {
	return p.File + ":" + strconv.Itoa(p.Line) + ":" + strconv.Itoa(p.Column)
}

// A File is one reading of a source file. A file included twice is two Files.
type File struct {
	Name       string
	Text       string // decoded, with "\n" line ends
	IncludedAt Pos    // the #include, or NoPos

	base   Pos
	starts []int32 // offsets of the lines, found on first use
	marks  []lineMark
}

// A lineMark is the effect of a #line directive on the text from offset on.
type lineMark struct {
	offset, line int
	name, number string
}

type expansion struct {
	use, definition Pos
	at              Pos // always a place in a file
}

// A Set is the files of one compilation. The zero value is empty and ready. It must not be copied.
type Set struct {
	files      []*File
	expansions []expansion
	size       int
	borrows    bool

	first File // most compilations have no other
	room  [2]*File
}

// Add adds a file whose text has been through [Decode].
func (s *Set) Add(name, text string, includedAt Pos) *File {
	f := &s.first
	if len(s.files) == 0 {
		s.files = s.room[:0]
	} else {
		f = new(File)
	}
	f.Name, f.Text, f.IncludedAt, f.base = name, text, includedAt, Pos(s.size+1)
	s.size += len(text) + 1 // the end of a file has a position too
	s.files = append(s.files, f)
	return f
}

// Size returns the number of bytes added so far.
func (s *Set) Size() int { return s.size }

// Files returns the files in the order in which they were added.
func (s *Set) Files() []*File { return s.files }

// Expansion returns the position of the tokens that a macro expands to.
// They are reported at the place at; use is where the macro was named, and
// definition is its name in the #define, or NoPos if it is predefined.
func (s *Set) Expansion(at, use, definition Pos) Pos {
	s.expansions = append(s.expansions, expansion{use, definition, s.resolve(at)})
	return expansionBit | Pos(len(s.expansions)-1)
}

func (s *Set) resolve(pos Pos) Pos {
	if pos&expansionBit != 0 {
		return s.expansions[pos&^expansionBit].at
	}
	return pos
}

// Locate returns the file that holds pos and the byte offset within it.
// The file is nil for NoPos.
func (s *Set) Locate(pos Pos) (*File, int) {
	pos = s.resolve(pos)
	i, found := slices.BinarySearchFunc(s.files, pos, func(f *File, pos Pos) int { return cmp.Compare(f.base, pos) })
	if !found {
		i--
	}
	if i < 0 {
		return nil, 0
	}
	return s.files[i], int(pos - s.files[i].base)
}

// Position returns the place that is reported for pos. It is zero for NoPos.
func (s *Set) Position(pos Pos) Position {
	f, offset := s.Locate(pos)
	if f == nil {
		return Position{}
	}
	p := f.reported(offset)
	before := f.Text[f.starts[f.lineIndex(offset)]:offset]
	if p.Column = len(before) + 1; len(before) <= longestLine {
		p.Column = utf8.RuneCountInString(before) + 1
	}
	return p
}

// Line is Position without the cost of counting the column.
func (s *Set) Line(pos Pos) Position {
	f, offset := s.Locate(pos)
	if f == nil {
		return Position{}
	}
	return f.reported(offset)
}

// LineText returns the whole source line that holds pos, without its end.
// It is empty for a line that no person wrote.
func (s *Set) LineText(pos Pos) string {
	f, offset := s.Locate(pos)
	if f == nil {
		return ""
	}
	rest := f.Text[f.starts[f.lineIndex(offset)]:]
	line, _, _ := strings.Cut(rest[:min(len(rest), longestLine+1)], "\n")
	if len(line) > longestLine {
		return ""
	}
	return line
}

// Pos returns the position of the byte at offset.
func (f *File) Pos(offset int) Pos { return f.base + Pos(offset) }

// Renumber makes the line that holds offset, and those after it, count from
// line in the given file name and source string. Offsets must not decrease.
func (f *File) Renumber(offset, line int, name, number string) {
	f.marks = append(f.marks, lineMark{offset, line, name, number})
}

func (f *File) reported(offset int) Position {
	index := f.lineIndex(offset)
	after, _ := slices.BinarySearchFunc(f.marks, offset+1, func(m lineMark, offset int) int { return cmp.Compare(m.offset, offset) })
	if after == 0 {
		return Position{File: f.Name, Line: index + 1, Source: "0"}
	}
	m := f.marks[after-1]
	return Position{File: m.name, Line: m.line + index - f.lineIndex(m.offset), Source: m.number}
}

func (f *File) lineIndex(offset int) int {
	if f.starts == nil {
		f.starts = make([]int32, 1, strings.Count(f.Text, "\n")+1)
		end := 0
		for line := range strings.Lines(f.Text) {
			if end += len(line); line[len(line)-1] == '\n' {
				f.starts = append(f.starts, int32(end))
			}
		}
	}
	after, _ := slices.BinarySearch(f.starts, int32(offset+1))
	return after - 1
}
