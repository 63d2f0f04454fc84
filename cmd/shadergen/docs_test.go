package main

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// docShaders are the files that the commands in docs/ name.
var docShaders = map[string]string{
	"lit.frag":      "#version 450\nvoid main() {}\n",
	"scene.frag":    "#version 450\nvoid main() {}\n",
	"lit.hlsl":      "float4 PSMain() : SV_Target { return 1; }\n",
	"lit.vert.hlsl": "float4 main() : SV_Position { return 1; }\n",
	"lit.frag.hlsl": "float4 main() : SV_Target { return 1; }\n",
	"doc.go":        "package shaders\n",
}

// TestDocCommands runs each shadergen command that a page of docs/ shows.
func TestDocCommands(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	ran := 0
	for _, page := range pages {
		user := reader{t, t.TempDir()}
		for name, text := range docShaders {
			user.write(name, text)
		}
		user.mustRun("", "shadergen compile -V scene.frag -o scene.spv")
		for _, block := range codeBlock.FindAllStringSubmatch(user.read(page), -1) {
			for line := range strings.Lines(block[1]) {
				if command, _, _ := strings.Cut(line, "#"); strings.HasPrefix(command, "shadergen ") {
					user.mustRun("", command)
					ran++
				}
			}
		}
	}
	if ran == 0 {
		t.Error("found no command in the docs")
	}
}

func TestPublicPackagesAreDocumented(t *testing.T) {
	for _, dir := range []string{"compiler", "compiler/spirv", "gen", "gen/compute", "reflect"} {
		names, err := filepath.Glob(filepath.Join("../..", dir, "*.go"))
		if err != nil {
			t.Fatal(err)
		}
		var files []*ast.File
		for _, name := range names {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		if !slices.ContainsFunc(files, func(f *ast.File) bool { return strings.HasPrefix(f.Doc.Text(), "Package ") }) {
			t.Errorf("%s has no package comment", dir)
		}
		if !slices.ContainsFunc(doc.Examples(files...), func(e *doc.Example) bool { return e.Output != "" }) {
			t.Errorf("%s has no example that runs", dir)
		}
	}
}
