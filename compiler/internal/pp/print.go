package pp

import (
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// Print returns the preprocessed text, with every token on its source line.
// It stands in for calls of Next.
func (p *Preprocessor) Print() string {
	w := &printer{set: p.diags.Set, line: 1, lineStart: true}
	if !p.LineNamesNext {
		w.bias = 1
	}
	p.printer = w
	for t := p.Next(); t.Kind != EOF; t = p.Next() {
		if w.token(t); w.out.Len() > source.MaxSize {
			p.stop(t.Pos, "the preprocessed text is too long: the limit is %d MiB", source.MaxSize>>20)
		}
	}
	w.out.WriteByte('\n')
	if p.in.ImplicitInclude && w.namesFiles {
		return w.withIncludeExtension(p.in.File.Name)
	}
	return w.out.String()
}

// withIncludeExtension returns the text with the #extension line that its file names need, after any #version.
func (w *printer) withIncludeExtension(file string) string {
	head, rest := w.out.String()[:w.versionEnd], w.out.String()[w.versionEnd:]
	line := strings.Count(head, "\n") + 1
	if head != "" {
		head += "\n"
	}
	return head + "#extension GL_GOOGLE_include_directive : enable\n#line " + strconv.Itoa(line-w.bias) + ` "` + file + "\"\n" + rest
}

// A printer lays out preprocessed text. A nil one prints nothing.
type printer struct {
	set       *source.Set
	out       strings.Builder
	line      int // of the source, where the output stands
	bias      int // 1 if #line numbers its own line
	lineStart bool
	last      Token

	versionEnd int  // the offset in out
	namesFiles bool // some #line has a file name
}

func (w *printer) version(pos source.Pos, number, profile string) {
	if w != nil {
		w.directive(pos, "#version", number, profile)
		w.versionEnd = w.out.Len()
	}
}

func (w *printer) noteFileName() {
	if w != nil {
		w.namesFiles = true
	}
}

func (w *printer) moveTo(pos source.Pos) {
	for line := w.set.Line(pos).Line; w.line < line; w.line++ {
		w.out.WriteByte('\n')
		w.lineStart = true
	}
}

func (w *printer) token(t Token) {
	w.moveTo(t.Pos)
	if w.lineStart {
		w.out.WriteString(strings.Repeat(" ", w.set.Position(t.Pos).Column-1))
	} else if spaced(w.last, t) {
		w.out.WriteByte(' ')
	}
	w.out.WriteString(t.spelling())
	w.last, w.lineStart = t, false
}

func spaced(last, t Token) bool {
	switch t.Kind {
	case Semicolon, RParen, LBracket, RBracket, Comma:
		return false
	case Dot:
		return last.Kind == IntLit || last.Kind == Dot
	case LParen:
		if last.Kind == Ident {
			return last.Text == "if" || last.Text == "for" || last.Text == "while" || last.Text == "switch"
		}
	}
	return last.Kind != LParen && last.Kind != LBracket && (last.Kind != Dot || t.Kind != Ident)
}

func (w *printer) directive(pos source.Pos, words ...string) {
	if w == nil {
		return
	}
	if w.moveTo(pos); !w.lineStart {
		w.out.WriteByte('\n')
	}
	w.out.WriteString(strings.TrimSpace(strings.Join(words, " ")))
	w.lineStart = false
}

// renumber follows a #line, after which the next line has that number.
func (w *printer) renumber(next int) {
	if w != nil {
		w.line = next - 1
	}
}

func (w *printer) switchFile(pos source.Pos, name string, next int) {
	if w != nil {
		w.directive(pos, "#line", strconv.Itoa(next-w.bias), `"`+name+`"`)
		w.renumber(next)
		w.namesFiles = true
	}
}
