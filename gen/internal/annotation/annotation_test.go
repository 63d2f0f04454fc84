package annotation

import (
	"fmt"
	"go/token"
	"strings"
	"testing"
)

var parseTests = []struct{ line, prose, want string }{
	{"plain words", "plain words", ""},
	{"note: a colon, http://example.com", "note: a colon, http://example.com", ""},
	{"made for shadergen: a demo", "made for shadergen: a demo", ""},
	{`use "shadergen:name" to rename`, `use "shadergen:name" to rename`, ""},
	{"`shadergen:count 4` or 'shadergen:dynamic' or “shadergen:set X”", "`shadergen:count 4` or 'shadergen:dynamic' or “shadergen:set X”", ""},
	{"Not `shadergen:instance` but shadergen:dynamic", "Not `shadergen:instance` but", "dynamic"},
	{"shadergen:dynamic", "", "dynamic"},
	{"One for each draw. shadergen:dynamic", "One for each draw.", "dynamic"},
	{"shadergen:instance  shadergen:format r8g8b8a8_unorm", "", "instance format R8G8B8A8_UNORM"},
	{"shadergen:count 1024 shadergen:name Textures", "", "count 1024 name Textures"},

	{"shadergen:dynamc", "", `unknown annotation "shadergen:dynamc"; did you mean shadergen:dynamic?`},
	{"shadregen:dynamic", "", "did you mean shadergen:dynamic?"},
	{"ShaderGen:Instance", "", "did you mean shadergen:instance?"},
	{"shadergen: dynamic", "", "did you mean shadergen:dynamic?"},
	{"shadergen:bindless", "", "there are count, dynamic, format, instance, name"},
	{"shadergen:dynamic please", "", `unexpected "please"`},
	{"shadergen:count", "", "needs a number"},
	{"shadergen:count 0", "", "needs a number"},
	{"shadergen:count 99999999999999999999", "", "needs a number"},
	{"shadergen:name lower", "", "needs an exported Go name"},
	{"shadergen:name X;panic()", "", "needs an exported Go name"},
	{"shadergen:format R8G8B8A8_UNROM", "", "did you mean R8G8B8A8_UNORM?"},
	{"shadergen:format D32_SFLOAT", "", "unknown vertex format"},
}

func TestParse(t *testing.T) {
	for _, test := range parseTests {
		prose, annotations, err := Parse(test.line)
		if err != nil {
			if test.want == "" || !strings.Contains(err.Error(), test.want) || !strings.Contains(test.want, " ") {
				t.Errorf("%q: %v, want %q", test.line, err, test.want)
			}
			continue
		}
		var words []string
		for _, a := range annotations {
			words = append(words, string(a.Kind), a.Format.Name, a.Name)
			if a.Count != 0 {
				words = append(words, fmt.Sprint(a.Count))
			}
		}
		if got := strings.Join(strings.Fields(strings.Join(words, " ")), " "); prose != test.prose || got != test.want {
			t.Errorf("%q gives %q and %q, want %q and %q", test.line, prose, got, test.prose, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range parseTests {
		f.Add(test.line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		prose, annotations, err := Parse(line)
		if err == nil && len(annotations) == 0 && prose != line {
			t.Errorf("the prose %q became %q", line, prose)
		}
		for _, a := range annotations {
			if a.Kind == Name && !token.IsIdentifier(a.Name) || a.Kind == Count && a.Count < 1 || a.Kind == Format && a.Format.Value == 0 {
				t.Errorf("%q gives %+v", line, a)
			}
		}
	})
}
