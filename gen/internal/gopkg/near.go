package gopkg

// This file warns of comments that look like a mark, and are none.

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/annotation"
)

// A Warning is about a place in the user's Go files.
type Warning struct {
	At      token.Position
	Message string
}

// warnOfNearMarks looks more closely if the comments stand at a declaration that has no mark.
func (s *scanner) warnOfNearMarks(group *ast.CommentGroup, unmarked bool) {
	for _, c := range group.List {
		offset := 0
		for line := range strings.Lines(c.Text) {
			if mark := nearMark(line, unmarked); mark != "" && markWords(c.Text) == nil {
				at := s.positions.Position(c.Pos() + token.Pos(offset))
				s.Warnings = append(s.Warnings, Warning{at, "this comment marks nothing; write " + mark + " as a line of its own, just above the declaration"})
			}
			offset += len(line)
		}
	}
}

// nearMark returns the mark that a line of comment seems to be meant as, or "". It begins the
// line, or else ends a comment on a declaration, as an annotation may in a shader.
func nearMark(line string, atDeclaration bool) string {
	if strings.HasPrefix(line, "//\t") { // an example in a doc comment
		return ""
	}
	words := strings.Fields(strings.Trim(line, "/*@+ \t\r\n"))
	i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, ":") && markNear(word) != "" })
	if i < 0 {
		return ""
	}
	switch mark, args := markNear(words[i]), words[i+1:]; {
	case isWellFormed(mark, args) && (i == 0 || atDeclaration && !strings.HasSuffix(words[len(words)-1], ".")):
		return strings.Join(append([]string{"//" + mark}, args...), " ")
	case i == 0 && len(args) <= 2:
		return "//" + mark + markSynopses[mark]
	}
	return ""
}

var markSynopses = map[string]string{layoutMark: " NAME [strict]", vertexMark: " [instance]", constMark: " [NAME]"}

// markNear returns the mark that is at most one slip away from a word, or "".
func markNear(word string) string {
	for _, mark := range [...]string{layoutMark, vertexMark, constMark} {
		if annotation.IsNear(word, mark) {
			return mark
		}
	}
	return ""
}
