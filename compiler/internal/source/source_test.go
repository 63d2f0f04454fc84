package source

import (
	"slices"
	"strings"
	"testing"
)

func TestPosition(t *testing.T) {
	var set Set
	first := set.Add("a.vert", "one\ntwo é three\n#line\nfour\nfive", NoPos)
	second := set.Add("b.h", "x\ny", first.Pos(4))
	first.Renumber(strings.Index(first.Text, "four"), 70, "other", "3")
	at := func(word string) Pos { return first.Pos(strings.Index(first.Text, word)) }
	for _, test := range []struct {
		pos  Pos
		want Position
	}{
		{NoPos, Position{}},
		{at("one"), Position{"a.vert", 1, 1, "0"}},
		{at("three"), Position{"a.vert", 2, 7, "0"}},
		{at("five"), Position{"other", 71, 1, "3"}},
		{first.Pos(len(first.Text)), Position{"other", 71, 5, "3"}},
		{second.Pos(2), Position{"b.h", 2, 1, "0"}},
		{set.Expansion(at("two"), at("two"), at("one")), Position{"a.vert", 2, 1, "0"}},
	} {
		if got := set.Position(test.pos); got != test.want {
			t.Errorf("got %+v, want %+v", got, test.want)
		}
	}
}

func TestRendering(t *testing.T) {
	var set Set
	main := set.Add("a.vert", "#include \"b.h\"\n", NoPos)
	header := set.Add("b.h", "#define M q\n\tx = M;\x1b\n", main.Pos(0))
	diags := NewDiagnostics(&set)
	use := header.Pos(strings.Index(header.Text, "M;"))
	diags.Errorf(set.Expansion(use, use, header.Pos(8)), "no %s", "q").Notef(NoPos, "a hint")
	want := "b.h:2:6: error: no q\n" +
		"    2 | \tx = M;\ufffd\n" +
		"      | \t    ^\n" +
		"b.h:1:9: note: in the expansion of macro 'M'\n" +
		"    1 | #define M q\n" +
		"      |         ^\n" +
		"a.vert:1:1: note: included from here\n" +
		"    1 | #include \"b.h\"\n" +
		"      | ^\n" +
		"b.h:2:6: note: a hint\n"
	if got := diags.String(); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestLongLineIsCut(t *testing.T) {
	line := strings.Repeat("a", 5000) + "X" + strings.Repeat("b", 5000)
	lines := strings.Split(Render(Position{File: "f", Line: 1, Column: 5001}, "error", "text", line), "\n")
	if len(lines[1]) > 140 || strings.Index(lines[1], "X") != strings.Index(lines[2], "^") {
		t.Errorf("got:\n%s\n%s", lines[1], lines[2])
	}
}

func TestErrorLimit(t *testing.T) {
	diags := NewDiagnostics(new(Set))
	for range MaxErrors + 50 {
		diags.Errorf(NoPos, "wrong")
	}
	all := diags.All()
	if !diags.Full() || len(all) != MaxErrors+1 || !strings.Contains(all[MaxErrors].Message, "too many errors") {
		t.Errorf("kept %d errors, the last %q", len(all), all[len(all)-1].Message)
	}
}

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"":                                       "",
		"a\r\nb\rc\n":                            "a\nb\nc\n",
		"\xef\xbb\xbfa\n":                        "a\n",
		"\xff\xfea\x00\xe9\x00\r\x00\n\x00":      "aé\n",
		"\xfe\xff\x00a\x00\xe9\x00\r\x00\n\x00b": "aé\nb",
		"// caf\xe9\n":                           "// caf\xe9\n",
	} {
		if got, err := Decode([]byte(data)); got != want || err != nil {
			t.Errorf("Decode(%q) = %q, %v; want %q", data, got, err, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	names := []string{"normal", "normalize", "color", "colour", "uv", "gl_Position"}
	for name, want := range map[string]string{
		"nromal": "normal", "normalise": "normalize", "colur": "color", "UV": "uv", "gl_position": "gl_Position",
		"x": "", "tangent": "", "uv": "",
	} {
		for range 2 {
			if got := closest(name, slices.Values(names)); got != want {
				t.Errorf("Suggest(%q) = %q, want %q", name, got, want)
			}
			slices.Reverse(names)
		}
	}
}
