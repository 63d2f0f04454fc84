package facts

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A commentIndex finds the comments that belong to a declaration. The tree
// knows only where a name stands, so the rest of the declaration is found in
// the text around it.
type commentIndex struct {
	memory *Record
	files  *locator
	byFile map[*source.File]*commentedFile
	all    []Comment

	// spare is how many more bytes of comment may be given to declarations. One macro can
	// declare many names under one long comment, which would take their product.
	spare int
}

type commentedFile struct {
	code  []byte // the text, with comments blanked but for their line ends
	spans []commentSpan
}

type commentSpan struct {
	start, end int
	lines      []Comment
}

// maxDeclaration bounds the text that is searched on each side of a name. Many
// names can share a place, when one macro declares them.
const maxDeclaration = 4 << 10

// lineCost is what a line takes of spare, beside its text.
const lineCost = 64

func indexComments(files *locator, record *Record) *commentIndex {
	comments := record.Comments
	lines, size := len(comments), 0
	for _, c := range comments {
		lines += strings.Count(c.Text, "\n")
		size += len(c.Text)
	}
	record.lines = slices.Grow(record.lines[:0], lines+1)
	record.code = record.code[:0]
	x := &commentIndex{memory: record, files: files, byFile: map[*source.File]*commentedFile{}, all: record.lines, spare: 2*size + lineCost*(2*lines+1<<16)}
	for _, c := range comments {
		file, start := files.Locate(c.Pos)
		if file == nil {
			continue
		}
		f := x.byFile[file]
		if f == nil {
			record.code = append(record.code, file.Text...)
			f = &commentedFile{code: record.code[len(record.code)-len(file.Text):]}
			x.byFile[file] = f
		}
		span := commentSpan{start, min(start+len(c.Text), len(f.code)), x.add(file, start, c.Text)}
		for i := span.start; i < span.end; i++ {
			if f.code[i] != '\n' {
				f.code[i] = ' '
			}
		}
		f.spans = append(f.spans, span)
	}
	return x
}

// add splits a comment, strips its markers and decoration, and returns its lines.
func (x *commentIndex) add(file *source.File, offset int, text string) []Comment {
	if strings.HasPrefix(text, "/*") {
		text = strings.TrimSuffix(text, "*/")
	}
	first := len(x.all)
	for line := range strings.Lines(text) {
		words := strings.TrimLeft(strings.TrimLeft(strings.TrimLeft(line, " \t"), "/*!<"), " \t")
		position, lineText := x.files.describe(file.Pos(offset + len(line) - len(words)))
		x.all = append(x.all, Comment{strings.TrimRight(words, " \t\n"), position, lineText})
		offset += len(line)
	}
	return x.all[first:]
}

// around returns the comments of the declaration whose name is at pos.
func (x *commentIndex) around(pos source.Pos) []Comment {
	file, name := x.files.Locate(pos)
	f := x.byFile[file]
	if f == nil || x.spare < 0 {
		return nil
	}
	start, end := f.declarationStart(name), f.declarationEnd(name)
	var afterMembers []commentSpan
	if end > 0 && f.code[end-1] == '{' {
		afterMembers = f.after(f.declarationEnd(f.closingBrace(end)))
	}
	return x.linesOf(f.above(start), f.between(start, end), f.after(end), afterMembers)
}

// aroundLine returns the comments of the directive at pos.
func (x *commentIndex) aroundLine(pos source.Pos) []Comment {
	file, name := x.files.Locate(pos)
	f := x.byFile[file]
	if f == nil || x.spare < 0 {
		return nil
	}
	return x.linesOf(f.above(f.lineStart(name)), f.between(name, f.lineEnd(name)))
}

// aroundItem returns the comments of the enumerator at pos, if it begins its line.
func (x *commentIndex) aroundItem(pos source.Pos) []Comment {
	file, name := x.files.Locate(pos)
	if f := x.byFile[file]; f == nil || !isBlank(f.code[f.lineStart(name):name]) {
		return nil
	}
	return x.aroundLine(pos)
}

func (x *commentIndex) linesOf(runs ...[]commentSpan) []Comment {
	count := 0
	for _, run := range runs {
		for _, span := range run {
			count += len(span.lines)
		}
	}
	if count == 0 {
		return nil
	}
	lines := x.memory.comments.Make(count)[:0]
	for _, run := range runs {
		for _, span := range run {
			lines = append(lines, span.lines...)
		}
	}
	for _, line := range lines {
		x.spare -= lineCost + len(line.Text)
	}
	return lines
}

// declarationStart returns the offset of the first token of the declaration.
func (f *commentedFile) declarationStart(name int) int {
	start, depth := name, 0
	for i := name - 1; i >= max(0, name-maxDeclaration); i-- {
		switch b := f.code[i]; {
		case b == '\n' && bytes.HasPrefix(bytes.TrimSpace(f.code[f.lineStart(i):i]), []byte("#")):
			return start
		case b == ' ' || b == '\t' || b == '\n':
			continue
		case b == ')' || b == ']':
			depth++
		case (b == '(' || b == '[') && depth > 0:
			depth--
		case b == ';' || b == '{' || b == '}' || b == '(' || b == ',' && depth == 0:
			return start
		}
		start = i
	}
	return start
}

// declarationEnd returns the offset after the token that ends the declaration
// or opens its members.
func (f *commentedFile) declarationEnd(name int) int {
	depth := 0
	for i := name; i < min(len(f.code), name+maxDeclaration); i++ {
		switch b := f.code[i]; {
		case b == '(' || b == '[':
			depth++
		case (b == ')' || b == ']') && depth > 0:
			depth--
		case b == ';' || b == '{' || b == ')' || b == ',' && depth == 0:
			return i + 1
		}
	}
	return name
}

func (f *commentedFile) closingBrace(from int) int {
	depth := 0
	for i := from; i < min(len(f.code), from+16*maxDeclaration); i++ {
		switch f.code[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return len(f.code)
}

// above returns the run of comments that ends just before start, with no blank
// line between, and that no code precedes on its line.
func (f *commentedFile) above(start int) []commentSpan {
	last := f.firstSpan(start)
	first := last
	for ; first > 0; first-- {
		span := f.spans[first-1]
		gap := f.code[min(span.end, start):start]
		if len(gap) > maxDeclaration || !isBlank(gap) || bytes.Count(gap, []byte("\n")) > 1 || !isBlank(f.code[f.lineStart(span.start):span.start]) {
			break
		}
		start = span.start
	}
	return f.spans[first:last]
}

// after returns the comments that follow end on its line, unless code does too.
func (f *commentedFile) after(end int) []commentSpan {
	if lineEnd := f.lineEnd(end); isBlank(f.code[end:lineEnd]) {
		return f.between(end, lineEnd)
	}
	return nil
}

func (f *commentedFile) between(start, end int) []commentSpan {
	return f.spans[f.firstSpan(start):f.firstSpan(end)]
}

// firstSpan returns the index of the first comment that starts at or after offset.
func (f *commentedFile) firstSpan(offset int) int {
	i, _ := slices.BinarySearchFunc(f.spans, offset, func(s commentSpan, offset int) int { return cmp.Compare(s.start, offset) })
	return i
}

func (f *commentedFile) lineStart(offset int) int {
	limit := max(0, offset-maxDeclaration)
	return limit + bytes.LastIndexByte(f.code[limit:offset], '\n') + 1
}

func (f *commentedFile) lineEnd(offset int) int {
	limit := min(len(f.code), offset+maxDeclaration)
	if n := bytes.IndexByte(f.code[offset:limit], '\n'); n >= 0 {
		return offset + n
	}
	return limit
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }
