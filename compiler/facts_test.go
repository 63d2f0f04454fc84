package compiler_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

func factsOf(t *testing.T, text string) *compiler.Facts {
	t.Helper()
	result, err := compiler.Compile(&compiler.Options{Facts: true, Defines: []string{"GIVEN=7"}}, compiler.Source{Name: "a.frag", Text: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return result.Facts
}

func TestFactsConstants(t *testing.T) {
	facts := factsOf(t, `#version 450
#define GUARD
#define WIDTH 16
#define AREA (WIDTH * WIDTH / 3 + 1)
#define SHIFTED 1u << 2 + 1
#define WRAPPED (0u - 1u)
#define NEGATIVE -0x10
#define INVERTED ~0
#define HALF (1.0f / 2)
#define CAST float(WIDTH) / 32
#define TWICE (PROBES * 2u)
#define BROKEN (1 / 0)
#define TINY 1.0fe2m1
#define FLOAT_BITS (~1.0)
#define FAR (1 << 32)
#define REST (-7 % 4)
#define TEXT vec3(1.0)
#define CALL(x) 3
#define GONE 1
#undef GONE
const uint PROBES = 3u * 4u;
const float TURN = 2.0 * 0.25;
const vec2 PAIR = vec2(1.0);
const bool FLAG = true;
layout(constant_id = 0) const int SPECIAL = 1;
const int DERIVED = SPECIAL + 1;
void main() { const int LOCAL = 2; }
`)
	got := map[string]any{}
	for _, c := range facts.Constants {
		got[c.Name] = c.Value
	}
	want := map[string]any{
		"GIVEN": int64(7), "WIDTH": int64(16), "AREA": int64(86), "SHIFTED": uint64(8), "WRAPPED": uint64(1<<32 - 1), "NEGATIVE": int64(-16),
		"INVERTED": int64(-1), "HALF": 0.5, "CAST": 0.5, "TWICE": uint64(24), "PROBES": uint64(12), "TURN": 0.5, "REST": int64(-3),
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestFactsComments(t *testing.T) {
	facts := factsOf(t, `#version 450
// A licence, which belongs to nothing.

// Above the macro.
#define N 2 // Beside the macro.
/**
 * Above the block,
 * in two lines; with { braces }.
 */
layout(set = 0, binding = 0)
uniform Block { // After the brace.
    float a; // Beside a.
    // Above b.
    bool b[N];
#if 0
    // Skipped.
#else
    /// Above c.
    bvec2 c, /* Before d. */ d;
#endif
} block; // After the block.
layout(binding = 1) uniform Line { float e; }; // After the line.
layout(binding = 2) uniform /* Inside. */ sampler2D image;
void main() {}
`)
	got := map[string]string{}
	note := func(d compiler.Declaration) {
		var lines []string
		for _, c := range d.Comments {
			lines = append(lines, c.Text)
		}
		if text := strings.Trim(strings.Join(lines, "|"), "|"); text != "" && d.Name != "" {
			got[d.Name] = text
		}
		if want := d.Name == "b" || d.Name == "c" || d.Name == "d"; d.Boolean != want {
			t.Errorf("%s: Boolean is %v", d.Name, d.Boolean)
		}
	}
	for _, d := range facts.Structs {
		note(d)
		for _, m := range d.Members {
			note(m)
		}
	}
	for _, d := range facts.Variables {
		note(d)
	}
	for _, c := range facts.Constants {
		note(c.Declaration)
	}
	want := map[string]string{
		"N":     "Above the macro.|Beside the macro.",
		"Block": "Above the block,|in two lines; with { braces }.||After the brace.|After the block.",
		"block": "After the block.", "a": "Beside a.", "b": "Above b.", "c": "Above c.", "Line": "After the line.", "image": "Inside.",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if at := facts.Structs[0].Members[0].Position.String(); at != "a.frag:12:11" {
		t.Errorf("a is at %s", at)
	}
}

// FuzzFacts looks for text on which the search for comments leaves its bounds.
func FuzzFacts(f *testing.F) {
	f.Add("/* a */ layout(binding = 0) uniform B { // b\n bool x, /** é */ y; } b; // c \\\n d\n#define N (1 << 2) /* e\n f */\n")
	f.Add("#define D(n) const int n = 1; // a\nD(A) D(B) /* b */\n#line 7\nstruct S { float x; } s;")
	f.Fuzz(func(t *testing.T, text string) {
		source := compiler.Source{Name: "a.frag", Text: []byte("#version 450\n" + text + "\nvoid main() {}")}
		_, without := compiler.Compile(nil, source)
		if _, with := compiler.Compile(&compiler.Options{Facts: true}, source); with != nil && without == nil {
			t.Errorf("asking for facts gave %v", with)
		}
	})
}

func TestFactsOfManyNamesUnderOneComment(t *testing.T) {
	const n = 2000
	facts := factsOf(t, "#version 450\n#define ALL "+strings.ReplaceAll(chain("const int c%[1]d = 1;", n), "\n", "")+"\n"+
		strings.Repeat("// line\n", n)+"ALL\nvoid main() {}")
	lines := 0
	for _, c := range facts.Constants {
		lines += len(c.Comments)
	}
	if lines < n || lines > 50*n {
		t.Errorf("%d lines of comment are given out %d times", n, lines)
	}
}

func TestFactsLimitComments(t *testing.T) {
	_, err := compiler.Compile(&compiler.Options{Facts: true}, sourceOf("a.frag", "#version 450\n/*"+strings.Repeat("\n", 3_000_000)+"*/"))
	wantError(t, err, "the limit is 4194304 tokens")
}

func TestOneLongCommentOnManyNames(t *testing.T) {
	text := "#version 450\n#define NAMES " + series("c%[1]d = 1", 2000) + "\n// " + repeat("word ", 20_000) + "\nconst int NAMES;\nvoid main() {}"
	result, err := compiler.Compile(&compiler.Options{Facts: true}, sourceOf("a.comp", text))
	if err != nil {
		t.Fatal(err)
	}
	size := 0
	for _, c := range result.Facts.Constants {
		for _, line := range c.Comments {
			size += len(line.Text)
		}
	}
	if size == 0 || size > 8<<20 {
		t.Errorf("the constants have %d bytes of comments", size)
	}
}
