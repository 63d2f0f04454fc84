package gopkg

import "testing"

func TestOutputOf(t *testing.T) {
	for command, want := range map[string]string{
		"go tool shadergen a.frag":                                DefaultOutput,
		"go run example.com/cmd/shadergen@v1 --o=./b.go a.frag":   "b.go",
		"shadergen.exe\t\"a -o b.frag\"  -o \"my \\\"c\\\".go\" ": `my "c".go`,
		"shadergen -check a.frag":                                 "",
		"shadergen compile -V a.frag -o a.spv":                    "",
		"shadergen -o $GOFILE.go a.frag":                          "",
		"-command shade shadergen -I lib":                         "",
		"stringer -o a.go":                                        "",
		" ":                                                       "",
	} {
		if got, ok := outputOf(command); ok != (want != "") || ok && got != want {
			t.Errorf("%s gives %q, %t; want %q", command, got, ok, want)
		}
	}
}
