package gopkg

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// enter writes files into a new working directory.
func enter(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("GOFLAGS", "")
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDirectiveOutputs(t *testing.T) {
	for line, want := range map[string]string{
		"//go:generate go tool shadergen a.frag":                                   DefaultOutput,
		"//go:generate\tgo run example.com/cmd/shadergen@v1 --o=./b.go a.frag":     "b.go",
		"//go:generate go run -tags x -mod=mod ../shadergen/ a.frag":               DefaultOutput,
		"//go:generate go tool -modfile tools.mod shadergen a.frag":                DefaultOutput,
		"//go:generate go -C sub tool shadergen a.frag":                            filepath.Join("sub", DefaultOutput),
		"//go:generate env A=b shadergen -check=false a.frag\r":                    DefaultOutput,
		`//go:generate shadergen.exe "a -o b.frag"  -o "my \"c\".go" `:             `my "c".go`,
		"//go:generate shadergen -o ${GOPACKAGE}_$GOLINE$GOFILE a.frag":            "p_2a.go",
		"//go:generate -command shade shadergen -o b.go\n//go:generate shade a.hs": "b.go",
		"//go:generate shadergen @b.args":                                          "b.go",
		"//go:generate -command shadergen echo\n//go:generate shadergen a.frag":    "",
		"//go:generate -command shade shadergen -I lib":                            "",
		"//go:generate shadergen -check a.frag":                                    "",
		"//go:generate shadergen -version":                                         "",
		"//go:generate shadergen compile -V a.frag -o a.spv":                       "",
		"//go:generate echo shadergen a.frag":                                      "",
		"//go:generate go run ./lint shadergen a.frag":                             "",
		"//go:generate go build -o shadergen ../shadergen":                         "",
		"//go:generate go":                "",
		"//go:generateshadergen a.frag":   "",
		" //go:generate shadergen a.frag": "",
		"// go:generate shadergen a.frag": "",
	} {
		enter(t, map[string]string{"a.go": "package p\n" + line + "\n", "b.args": "a.frag -o b.go"})
		directives, err := Directives(".")
		var got string
		for _, d := range directives {
			got += d.Output()
		}
		if got != want || err != nil {
			t.Errorf("%q writes %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestDirectivesAreThoseOfGoGenerate(t *testing.T) {
	const run = "//go:generate shadergen $GOFILE\n"
	enter(t, map[string]string{
		"go.mod":     "module p\n\ngo 1.23\n",
		"a_test.go":  "package p_test\n//go:generate shadergen $GOPACKAGE\n",
		"b_test.go":  "package p\n" + run,
		"c.go":       "package p\r\n//go:generate\tshadergen\t\"x\\u00e9 y\" 'a b' $DOLLAR$NOT_SET $GOLINE # c\r\n",
		"d.go":       "package p\nvar _ = `\n" + run + "`\nfunc f() {\n\t" + run + "}\n/*\n" + run + "*/\n",
		"e.go":       "package p\n//go:generate -command shade shadergen -I ${DOLLAR}GOLINE\n//go:generate shade $GOOS $GOARCH\n",
		"f.go":       "//go:build ignore\n\npackage main\n" + run,
		"g.go":       "//go:build generate\n\npackage p\n" + run,
		"h.go":       "//go:build gpu && !soft\n\npackage p\n" + run,
		"i.go":       "// +build soft\n\npackage p\n" + run,
		"j_plan9.go": "package p\n" + run,
		"_k.go":      "package p\n" + run,
	})
	want, err := exec.Command("go", "generate", "-n", "-tags", "gpu").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, want)
	}
	directives, err := Directives(".", "gpu")
	var got string
	for _, d := range directives {
		got += fmt.Sprintln("shadergen", strings.Join(d.Args, " "))
	}
	if err != nil || got != string(want) || len(directives) != 8 {
		t.Errorf("got %v and\n%swant\n%s", err, got, want)
	}
}

func TestDirectivesThatGoGenerateRefuses(t *testing.T) {
	for _, line := range []string{"//go:generate shadergen \"a\n", "//go:generate shadergen \"a\"b\n", "//go:generate \n", "//go:generate shadergen a"} {
		enter(t, map[string]string{"a.go": "package p\n" + line})
		if _, err := Directives("."); err == nil || !strings.HasPrefix(err.Error(), "a.go:2:1: error: ") {
			t.Errorf("%q gives %v", line, err)
		}
	}
}

func TestExpandArguments(t *testing.T) {
	const text = "# The lit pass.\r\nlit.vert\tlit.frag # both\r\n\r\n-D \"NAME=a # é\" -DX=#1 @more\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	enter(t, map[string]string{
		"plain": text, "bom": "\uFEFF" + text, "wide": wide, "more": `-I lib\x`, "@odd.vert": "",
		"loop": "a\n@./loop", "open": "\n\"a", "bare": wide[2:],
	})
	want := []string{"@odd.vert", "lit.vert", "lit.frag", "-D", "NAME=a # é", "-DX=#1", "-I", `lib\x`, "z"}
	for _, name := range []string{"plain", "bom", "wide"} {
		got, files, err := ExpandArguments(".", []string{"@odd.vert", "@" + name, "z"})
		if err != nil || !slices.Equal(got, want) || !slices.Equal(files, []string{name, "more"}) {
			t.Errorf("@%s gives %q, %q, %v", name, got, files, err)
		}
	}
	for name, want := range map[string]string{
		"loop": "loop:2: @loop names itself", "open": "open:2: the argument at \"a is not one Go string",
		"bare": "save the file as UTF-8", "missing": "cannot read arguments: open missing",
	} {
		if _, _, err := ExpandArguments(".", []string{"@" + name}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("@%s gives %v, want %s", name, err, want)
		}
	}
}
