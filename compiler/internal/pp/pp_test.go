package pp

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A host stands in for a front end and a file system.
type host struct {
	files  map[string]string
	events []string
}

func (h *host) Version(_ source.Pos, number int, profile string) {
	h.events = append(h.events, fmt.Sprint("version ", number, " ", profile))
}

func (h *host) Extension(_ source.Pos, name, behavior string) {
	h.events = append(h.events, name+" "+behavior)
}

func (h *host) Pragma(_ source.Pos, tokens []Token) { h.events = append(h.events, join(tokens)) }

func (h *host) Enabled(name string) bool { return slices.Contains(h.events, name+" enable") }

func (h *host) Predefined(name string) (int, bool) { return 100, name == "VULKAN" }

func (h *host) Include(name string, _ bool, _ *source.File) (string, string, error) {
	if text, ok := h.files[name]; ok {
		return name, text, nil
	}
	return "", "", fs.ErrNotExist
}

var (
	desktop = Dialect{Version: 450, VersionDirective: true, LineNamesNext: true, Splices: true, HashOperators: true, Reserved: PrefixedNames}
	essl100 = Dialect{Version: 100, VersionDirective: true, LineNamesNext: true, UndefinedIsError: true, Reserved: UnderscoredNames}
	hlsl    = Dialect{
		Version: 500, LineNamesNext: true, LooseLineEnds: true, Strings: true, Splices: true, SplicedComments: true, DefinedFromMacros: true,
		HashOperators: true, ExpandsHashOperands: true, BracesGroupArguments: true, CharacterLiterals: true, LooseNumbers: true,
	}
)

func start(h *host, dialect Dialect, text string) *Preprocessor {
	set := new(source.Set)
	return New(Input{Diags: source.NewDiagnostics(set), File: set.Add("main", text, source.NoPos), Includer: h}, dialect, h)
}

func (p *Preprocessor) all() []Token {
	var tokens []Token
	for t := p.Next(); t.Kind != EOF; t = p.Next() {
		tokens = append(tokens, t)
	}
	return tokens
}

func spell(tokens []Token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.spelling()
	}
	return strings.Join(words, " ")
}

func TestTokens(t *testing.T) {
	files := map[string]string{"a.h": "A", "once.h": "#pragma once\nO\n", "open.h": "#if 0\nskipped"}
	for _, test := range []struct {
		dialect    Dialect
		text, want string
	}{
		{desktop, "a<<=b>>c^^d++ ::...!=.5.x", "a <<= b >> c ^^ d ++ :: ... != .5 . x"},
		{desktop, "a/**/b//c\n/*\n*/d", "a b d"},
		{desktop, "fo\\\no +\\\n= // c\\\nstill\n1", "foo += 1"},
		{essl100, "// c\\\n#define A 1\nA", "1"},
		{desktop, "#define A B\n#define B A 1\nA B", "A 1 B 1"},
		{desktop, "#define F(x) x+x\nF(F(1)) F\n;F((a,b))", "1 + 1 + 1 + 1 F ; ( a , b ) + ( a , b )"},
		{desktop, "#define F(x) x\n#define G F\nG\n(1)", "1"},
		{desktop, "#define F(x) x F\nF(1)(2)", "1 F ( 2 )"},
		{desktop, "#define A 1 A\n#define F(x) x\nF(F(A))", "1 A"},
		{desktop, "#define F (x)\nF(1)", "( x ) ( 1 )"},
		{desktop, "#define F(x) x\nF\n#define B 2\nB", "F 2"},
		{desktop, "#define C(a,b) a##b\n#define xy 7\n#define x no\nC(x,y) C(v,2a) C(<,<=) C(,r) C(l,)", "7 v2a <<= r l"},
		{desktop, "#define C(a,b,c) a ## b ## c\nC(p,,r) C(,,r) C(,q,r)", "pr r qr"},
		{desktop, "#define C(a,b) a##b\n#define I(a,b) C(a,b)\n#define B image ## 1D x\nB C(a,b c) I(a,b c)", "image1D x ab c abc"},
		{hlsl, "#define C(a,b) a##b\n#define N 2\nC(t,N) 0.xx 1.f", "t2 0 . xx 1.f"},
		{hlsl, "#define S(x) #x\n#define N 4\nS( a +  N )", `"a + 4"`},
		{hlsl, "#define F(x) x\nF({1,2})", "{ 1 , 2 }"},
		{desktop, "#define A 1\n#undef A\nA", "A"},
		{desktop, "VULKAN __VERSION__\n__LINE__\n#line 40 2\n__LINE__ __FILE__", "100 450 2 40 2"},
		{Dialect{Version: 150}, "#line 40\n__LINE__", "41"},
		{desktop, "#if 1+2*3 == 7 && (8>>1) == 4 && -7/2 == -3 && !(~0+1) || X\nyes\n#else\nno\n#endif", "yes"},
		{desktop, "#if defined VULKAN && !defined(A)\nyes\n#endif", "yes"},
		{essl100, "#if defined(A) && A\nno\n#elif 1\nyes\n#elif 1/0\nno\n#else\nno\n#endif", "yes"},
		{desktop, "#if 0\n#if 1\nno\n#else\nno\n#endif\n'\" #bad\n#bad\n/*\n#endif\n*/\n#else\nyes\n#endif", "yes"},
		{desktop, "#if 0\n##else\nyes\n#endif", "yes"},
		{desktop, "#if (-2147483647-1)/-1 < 0\nwraps\n#endif", "wraps"},
		{hlsl, "#include \"a.h\"\n#include <a.h>\nB\n#include \"once.h\"\n#include \"once.h\"", "A A B O"},
		{hlsl, "#include \"open.h\"\nno\n#endif\nyes", "yes"},
	} {
		p := start(&host{files: files}, test.dialect, test.text)
		if got := spell(p.all()); got != test.want || p.diags.ErrorCount() > 0 {
			t.Errorf("%q\n got %s\nwant %s\n%s", test.text, got, test.want, p.diags)
		}
	}
}

func TestLiterals(t *testing.T) {
	float := math.Float64bits
	for _, test := range []struct {
		dialect Dialect
		want    Token
	}{
		{desktop, Token{Text: "4294967295", Kind: IntLit, Value: math.MaxUint32}},
		{desktop, Token{Text: "017U", Kind: IntLit, Value: 15, Suffix: SuffixU}},
		{desktop, Token{Text: "0XfFuL", Kind: IntLit, Value: 255, Suffix: SuffixUL}},
		{desktop, Token{Text: "5000000000l", Kind: IntLit, Value: 5e9, Suffix: SuffixL}},
		{desktop, Token{Text: "7us", Kind: IntLit, Value: 7, Suffix: SuffixUS}},
		{desktop, Token{Text: "09.5e-1f", Kind: FloatLit, Value: float(0.95), Suffix: SuffixF}},
		{desktop, Token{Text: "1.LF", Kind: FloatLit, Value: float(1), Suffix: SuffixLF}},
		{desktop, Token{Text: ".5hf", Kind: FloatLit, Value: float(0.5), Suffix: SuffixHF}},
		{desktop, Token{Text: "2.0fue8m0", Kind: FloatLit, Value: float(2), Suffix: SuffixUE8M0}},
		{desktop, Token{Text: "1e999", Kind: FloatLit, Value: float(math.Inf(1))}},
		{hlsl, Token{Text: "2.0h", Kind: FloatLit, Value: float(2), Suffix: SuffixHF}},
		{hlsl, Token{Text: "0b101u", Kind: IntLit, Value: 5, Suffix: SuffixU}},
		{hlsl, Token{Text: "3f", Kind: FloatLit, Value: float(3), Suffix: SuffixF}},
		{hlsl, Token{Text: `'\c'`, Kind: IntLit, Value: 'c'}},
		{hlsl, Token{Text: "1.#INF", Kind: FloatLit, Value: float(math.Inf(1))}},
		{hlsl, Token{Text: `'\n'`, Kind: IntLit, Value: 10}},
	} {
		p := start(&host{}, test.dialect, test.want.Text)
		got := p.Next()
		if got.Pos, got.flags = 0, 0; got != test.want || p.diags.ErrorCount() > 0 {
			t.Errorf("got %#v, want %#v\n%s", got, test.want, p.diags)
		}
	}
	if got := start(&host{}, hlsl, `"a\"\x41\101\n"`).Next().Text; got != "a\"AA\n" {
		t.Errorf("the string is %q", got)
	}
}

func TestLines(t *testing.T) {
	p := start(&host{}, desktop, "#define F(x) body x\nF(one)\nF(\nspread\n) a\\\nb\n#line 20\nlast")
	var got []string
	for _, token := range p.all() {
		at := p.diags.Set.Position(token.Pos)
		got = append(got, fmt.Sprint(token.Text, " ", at.Line, ":", at.Column))
	}
	if want := []string{"body 2:1", "one 2:3", "body 5:1", "spread 5:1", "ab 5:3", "last 20:1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrors(t *testing.T) {
	doubling := "#define M0 x\n"
	for i := range 60 {
		doubling += fmt.Sprintf("#define M%d M%d M%d\n", i+1, i, i)
	}
	for _, test := range []struct {
		dialect Dialect
		text    string
		line    int
		want    string
	}{
		{desktop, "a\n#version 450", 2, "must come once"},
		{desktop, "#version 450 pro", 1, "unknown profile"},
		{Dialect{Version: 310, VersionDirective: true, VersionOnFirstLine: true}, "\n#version 310 es", 2, "must come once"},
		{desktop, "#extension a enable", 1, "name : behavior"},
		{desktop, "a # b", 1, "first thing on its line"},
		{desktop, "\n/* open\n", 3, "inside a comment"},
		{desktop, "#if 1\n", 2, "missing #endif"},
		{desktop, "#if 1\n#else\n#elif 1\n#endif", 3, "cannot follow #else"},
		{desktop, "#if (1\n#endif", 1, "expected ')'"},
		{desktop, "#ifdef A B\n#endif", 1, "end of the line"},
		{essl100, "#if A\n#endif", 1, "not defined"},
		{desktop, "#define D defined(A)\n#if D\n#endif", 2, "cannot come from"},
		{desktop, "#define F(a,a)", 1, "two parameters"},
		{desktop, "#define F(...)", 1, "variadic"},
		{desktop, "#define F(a) #b", 1, "followed by a parameter"},
		{desktop, "#define F(a) a\n\nF(1,2)", 3, "takes 1 arguments, but got 2"},
		{desktop, "#define F(a) a\nF(1", 2, "no closing parenthesis"},
		{desktop, "#define F(a) a##+\nF(x)", 2, "cannot join"},
		{desktop, "#define F ## ## d\nF", 2, "needs a token before it"},
		{essl100, "#define F(a) a##b\nF(x)", 1, "desktop GLSL 130"},
		{essl100, "a \\\n b", 1, "line continuation"},
		{desktop, "#line 3 \"name\"", 1, "GL_GOOGLE_cpp_style_line_directive"},
		{desktop, `"text"`, 1, "GL_EXT_debug_printf"},
		{desktop, "a\u00a0b", 1, `"\u00a0"`},
		{desktop, "#\x00v\x00", 1, "save it as UTF-8"},
		{desktop, "#defin A", 1, "unknown directive"},
		{hlsl, "0b12", 1, "binary"},
		{desktop, "089", 1, "octal"},
		{desktop, "4294967296", 1, "32 bits"},
		{desktop, "1f", 1, "decimal point"},
		{hlsl, "#include \"none.h\"", 1, "cannot include"},

		{desktop, strings.Repeat("a", MaxTokenLength+1), 1, "the limit is 1024"},
		{desktop, doubling + "M60", 62, "the limit is 4194304"},
		{desktop, "#define F(x) x x\n" + strings.Repeat("F(", 60) + "a" + strings.Repeat(")", 60), 2, "the limit is 4194304"},
		{desktop, "#define F(x) x\n" + strings.Repeat("F(", 1000) + strings.Repeat(")", 1000), 2, "the limit is 200"},
		{desktop, "#if " + strings.Repeat("(", 100_000) + "\n#endif", 1, "the limit is 200"},
		{desktop, strings.Repeat("#if 1\n", 100), 66, "the limit is 65"},
		{hlsl, "#include \"self.h\"", 1, "the limit is 200"},
	} {
		p := start(&host{files: map[string]string{"self.h": "#include \"self.h\""}}, test.dialect, test.text)
		for p.Next().Kind != EOF {
			continue
		}
		all := p.diags.All()
		if len(all) == 0 || p.diags.Set.Line(all[0].Pos).Line != test.line || !strings.Contains(all[0].Message, test.want) {
			t.Errorf("%.60q: want an error with %q on line %d, got:\n%s", test.text, test.want, test.line, p.diags)
		}
	}
}

func TestHandlerHearsDirectivesInTurn(t *testing.T) {
	h := &host{}
	p := start(h, desktop, "#version 450 core\n#define on off\na\n#extension E : enable\n#pragma debug(on)\nb")
	p.Next()
	if want := []string{"version 450 core"}; !slices.Equal(h.events, want) {
		t.Errorf("before the first token: %q", h.events)
	}
	p.Next()
	if want := []string{"version 450 core", "E enable", "debug(on)"}; !slices.Equal(h.events, want) {
		t.Errorf("before the second token: %q", h.events)
	}
}

func TestScanVersion(t *testing.T) {
	for text, want := range map[string]VersionLine{
		"void main() {}":             {},
		"  # version\t310 es // x":   {Number: 310, Profile: "es", Offset: 2},
		"/* c */\n#version 450":      {Number: 450, Offset: 8, NotFirstLine: true},
		"// #version 1\n#version 2":  {Number: 2, Offset: 14, NotFirstLine: true},
		"int a;\n#version 330 core ": {Number: 330, Profile: "core", Offset: 7, NotFirstLine: true, NotFirstToken: true},
	} {
		if got := ScanVersion(text); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestRecord(t *testing.T) {
	p := start(&host{}, desktop, "// one\n#define B (A*2) /* two */\n#define A 3\n#define F(x) x\n#define BAD F(1,2)\n"+
		"#define GONE 1\n#undef GONE\n#if 0\n// skipped\n#endif")
	record := &Record{}
	p.in.Record = record
	p.all()
	var got []string
	for _, c := range record.Comments {
		got = append(got, c.Text)
	}
	for _, m := range record.Macros {
		got = append(got, m.Name+"="+spell(m.Body))
	}
	if want := []string{"// one", "/* two */", "B=( 3 * 2 )", "A=3"}; !slices.Equal(got, want) || p.diags.ErrorCount() > 0 {
		t.Errorf("got %q, want %q\n%s", got, want, p.diags)
	}
}

func TestPrint(t *testing.T) {
	const text = "#version 450\n#extension GL_GOOGLE_include_directive:enable\n#define N 2\n#include \"a.h\"\n  if (f( a[N] )) - -b.x;"
	const want = "#version 450\n#extension GL_GOOGLE_include_directive : enable\n\n#line 1 \"a.h\"\nint a;\n#line 5 \"main\"\n  if (f(a[2])) - - b.x;\n"
	if got := start(&host{files: map[string]string{"a.h": "int a;\n"}}, desktop, text).Print(); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func FuzzPreprocess(f *testing.F) {
	f.Add("#define F(a,b) a##b #a\n#if defined(F) && 1<<2\nF(x,\\\ny) 0x1u 1.e3lf \"s\\n\" 'c'\n#else\n#endif\n#line 4 \"n\"\n#include \"part\"", false)
	f.Add("#version 100\n// c\\\n#pragma once\n#extension a : enable\n#undef A\n__FILE__ /* */ #error", true)
	f.Fuzz(func(t *testing.T, text string, es bool) {
		dialect := hlsl
		if es {
			dialect = essl100
		}
		p := start(&host{files: map[string]string{"part": text[:len(text)/2]}}, dialect, text)
		p.in.Record = &Record{}
		if printed := p.Print(); !strings.HasSuffix(printed, "\n") {
			t.Errorf("printed %q", printed)
		}
		for _, d := range p.diags.All() {
			if file, offset := p.diags.Set.Locate(d.Pos); file == nil || offset > len(file.Text) {
				t.Errorf("%q has no place in the source", d.Message)
			}
		}
	})
}
