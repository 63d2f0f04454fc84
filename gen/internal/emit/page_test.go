package emit

import (
	"go/format"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// A scribbler writes random declarations of the forms that a page lays out.
type scribbler struct {
	*rand.Rand
	page
}

func (s *scribbler) name(longest int) string {
	return []string{"A", "É", "名"}[s.IntN(3)] + strings.Repeat("x", s.IntN(longest))
}

// prose has what gofmt respells in a doc comment, and what must not stay as it is in any.
var prose = []string{
	"", "", "plain words", "it's ``quoted''", "# A heading", "#  Another", "An Old Heading", "[link]: https://example.com", "see [link]",
	"- item", "1. item", "\tindented", "go:embed x", "+build x", "a\rb */ c", "ends in {", "}", "名 wide", "Deprecated: yes",
}

func (s *scribbler) prose() []string {
	lines := make([]string, s.IntN(2)*s.IntN(6))
	for i := range lines {
		lines[i] = prose[s.IntN(len(prose))]
	}
	return lines
}

func (s *scribbler) fields(depth int) {
	for range 1 + s.IntN(6) {
		if depth > 0 && s.IntN(8) == 0 {
			s.openField(s.name(12))
			s.fields(depth - 1)
			s.close("}")
		} else {
			s.field(s.name(60), s.name(30), []string{"", "vec4", "a summary"}[s.IntN(3)], s.prose())
		}
	}
}

func (s *scribbler) pairs(depth, longest int) {
	for range 1 + s.IntN(6) {
		if depth > 0 && s.IntN(4) == 0 {
			s.open(s.name(longest), ": T{")
			s.pairs(depth-1, longest)
			s.close("},")
		} else {
			s.pair(s.name(longest), s.name(200))
		}
	}
}

func TestPageAgreesWithGofmt(t *testing.T) {
	for seed := range uint64(500) {
		s := scribbler{Rand: rand.New(rand.NewPCG(seed, 1))}
		s.line("package p")
		s.doc("T is a type.", s.prose()...)
		s.open("type T struct {")
		s.fields(1)
		s.close("}")
		s.doc("V is a value.", s.prose()...)
		s.open("var V = T{")
		s.pairs(2, []int{10, 38, 120}[seed%3])
		s.close("}")
		s.doc("F is a function.")
		s.oneLiner("func F() int", "return "+s.name(8)+strings.Repeat("y", 70+s.IntN(10)))
		if formatted, err := format.Source(s.text); err != nil || s.err != nil || string(formatted) != string(s.text) {
			t.Fatalf("seed %d: %v, %v; the page has\n%s\nand gofmt gives\n%s", seed, s.err, err, s.text, formatted)
		}
	}
}

func TestQuote(t *testing.T) {
	for _, text := range []string{"", "a\nb\n", `a"b`, `a\nb`, "a\tb", "é\n", "\x7f", "\xff", "\u2028"} {
		if got, want := quote(text), strconv.Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
