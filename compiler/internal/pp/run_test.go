package pp

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// silent is a front end without extensions or macros of its own.
type silent struct{ Handler }

func (silent) Enabled(string) bool           { return false }
func (silent) Predefined(string) (int, bool) { return 0, false }

func TestRunsHoldWhatNextReturns(t *testing.T) {
	pieces := append(strings.Fields(`a _ Z9 vec4 position exactly8 rather_longer_than_sixteen GL_x __LINE__ M F(x) 0 1 7 09 010 123456789
		4294967296 0x1f . .. ... 0.1 3.14159 0.000001 12345.678 1e3 u f lf U ( ) [ ] { } , ; : :: ? + ++ - = << <<= > & ^ ! / * /*c*/ @ é "s" '`),
		" ", " ", " ", "\t", "\n", "\n    ", "//c\n", "\\\n", "`", "\x7f", "\r", strings.Repeat("n", MaxTokenLength))
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 3000 {
		text := "#define M 1 + b\n#define F(p) p p\n"
		for range random.IntN(120) {
			text += pieces[random.IntN(len(pieces))]
		}
		start := func() (*Preprocessor, *source.Diagnostics) {
			diags := source.NewDiagnostics(new(source.Set))
			in := Input{Diags: diags, File: diags.Set.Add("a", text, source.NoPos)}
			return New(in, Dialect{Splices: round%4 < 2, LooseNumbers: round%2 == 0}, silent{}), diags
		}
		single, wanted := start()
		runs, reported := start()
		for ended := false; !ended; {
			for _, got := range runs.AppendNext(nil) {
				want := single.Next()
				if want.flags = got.flags; want.Kind == Ident {
					want.Value = uint64(source.KeyOf(want.Text))
				}
				if got != want || len(reported.All()) != len(wanted.All()) {
					t.Fatalf("in %q:\ngot  %#v after\n%vwant %#v after\n%v", text, got, reported, want, wanted)
				}
				ended = got.Kind == EOF
			}
		}
	}
}
