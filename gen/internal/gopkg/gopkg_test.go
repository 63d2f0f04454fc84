package gopkg

import (
	"strings"
	"testing"
)

func TestPackageName(t *testing.T) {
	const ignored = "//go:build ignore\n\npackage main\n"
	for name, c := range map[string]struct {
		files         map[string]string
		running, want string // running is $GOFILE and $GOPACKAGE
	}{
		"no file":            {map[string]string{}, " given", "given"},
		"ignored":            {map[string]string{"a.go": ignored, "z.go": "package p"}, "a.go main", "p"},
		"ignored alone":      {map[string]string{"a.go": ignored}, "a.go main", ""},
		"old-style ignored":  {map[string]string{"a.go": "// +build ignore\n\npackage main", "z.go": "package p"}, "a.go main", "p"},
		"for generate alone": {map[string]string{"a.go": "//go:build generate\n\npackage p"}, "a.go p", "p"},
		"tools":              {map[string]string{"a.go": "//go:build tools\n\npackage tools", "z_plan9.go": "package p"}, "a.go tools", "p"},
		"documentation":      {map[string]string{"a.go": "package documentation", "z.go": "package p"}, " ", "p"},
		"external test":      {map[string]string{"a_test.go": "package p_test"}, "a_test.go p_test", "p"},
		"stale output":       {map[string]string{"a.go": ignored, "b_gen.go": Header + "\npackage main", "z.go": "package p"}, "a.go main", "p"},
		"byte order mark":    {map[string]string{"a.go": "\uFEFF" + strings.ReplaceAll(ignored, "\n", "\r\n"), "z.go": "\uFEFFpackage p"}, " ", "p"},
	} {
		enter(t, c.files)
		file, pkg, _ := strings.Cut(c.running, " ")
		got, err := Scan(Options{Output: DefaultOutput, Running: Directive{File: file, Package: pkg}})
		if err != nil || got.Name != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got.Name, err, c.want)
		}
	}
}

func TestWhereAMarkIsBuilt(t *testing.T) {
	const marked, plain = "package p\n//shadergen:layout B\ntype T struct{}\n", "package p\ntype T struct{}\n"
	under := func(c, text string) string { return "//go:build " + c + "\n\n" + text }
	for name, c := range map[string]struct {
		files        map[string]string
		output, tags string
		want         Constraint
		builds       int
		unbuilt      string
	}{
		"always":           {files: map[string]string{"linux.go": marked}, builds: 2},
		"by name":          {files: map[string]string{"a_plan9_amd64.go": marked}, want: "plan9 && amd64", builds: 1},
		"as the output":    {files: map[string]string{"a.go": under("unix", marked)}, output: "a_linux.go", builds: 2},
		"an old release":   {files: map[string]string{"a.go": under("go1.21", marked)}, builds: 2},
		"with cgo":         {files: map[string]string{"a.go": strings.Replace(marked, "\n", "\nimport \"C\"\n", 1)}, want: "cgo", builds: 2},
		"each system":      {files: map[string]string{"a_linux.go": marked, "a_windows.go": plain}, want: "linux || windows", builds: 4},
		"with and without": {files: map[string]string{"a.go": under("gpu", marked), "b.go": under("!gpu", marked)}, tags: "gpu", builds: 4},
		"no tag given":     {files: map[string]string{"a.go": under("gpu", plain), "b.go": under("!gpu", marked)}, builds: 2, unbuilt: "-tags gpu"},
		"only 32 bits":     {files: map[string]string{"a_386.go": marked}, want: "386", unbuilt: "no file that is built for amd64 or arm64"},
	} {
		enter(t, c.files)
		if c.output == "" {
			c.output = DefaultOutput
		}
		pkg, err := Scan(Options{Output: c.output, Tags: []string{c.tags}})
		if err != nil || len(pkg.Claims) != 1 {
			t.Fatalf("%s: got %+v, %v", name, pkg, err)
		}
		got := pkg.Claims[0]
		if got.Constraint != c.want || len(got.Builds) != c.builds || (got.Unbuilt == nil) != (c.unbuilt == "") ||
			got.Unbuilt != nil && !strings.Contains(got.Unbuilt.Error(), c.unbuilt) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
