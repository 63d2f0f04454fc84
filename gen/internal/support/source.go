// Package support is the code that all generated bindings in a package share.
// Nothing imports it but its tests: the generator copies its text into the
// user's package, so that generated code needs only the standard library.
package support

import (
	"embed"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

//go:embed pipeline.go memory.go values.go vkngwrapper.go
var sources embed.FS

// A File is support code, merged from one or more source files.
type File struct {
	Name    string // in the user's package
	imports []string
	body    string
}

// Core returns the file that every package gets.
func Core() File { return merge("shadergen_support_gen.go", "pipeline.go", "memory.go", "values.go") }

// Vkngwrapper returns the adapter for github.com/vkngwrapper/core.
func Vkngwrapper() File { return merge("shadergen_vkngwrapper_gen.go", "vkngwrapper.go") }

func merge(name string, parts ...string) File {
	f := File{Name: name}
	for _, part := range parts {
		text, err := sources.ReadFile(part)
		if err != nil {
			panic(err) // the list above is wrong
		}
		_, rest, _ := strings.Cut(string(text), "\nimport (\n")
		imports, body, _ := strings.Cut(rest, "\n)\n")
		f.imports = append(f.imports, strings.Fields(strings.ReplaceAll(imports, `"`, ""))...)
		f.body += body
	}
	slices.Sort(f.imports)
	f.imports = slices.Compact(f.imports)
	return f
}

// Names returns the names that the file declares at the top level or imports.
func (f File) Names() []string {
	var names []string
	for _, imported := range f.imports {
		names = append(names, path.Base(imported))
	}
	inConst := false
	for line := range strings.Lines(f.body) {
		keyword, rest, _ := strings.Cut(line, " ")
		switch {
		case line == "const (\n" || line == ")\n":
			inConst = keyword == "const"
		case inConst:
			names = append(names, strings.TrimSpace(keyword))
		case (keyword == "type" || keyword == "func") && rest[0] != '(':
			names = append(names, rest[:strings.IndexAny(rest, " [(")])
		}
	}
	return names
}

// PipelineMembers returns the fields and methods of ShaderPipeline, with every adapter.
func PipelineMembers() []string {
	var names []string
	inStruct := false
	for line := range strings.Lines(Core().body + Vkngwrapper().body) {
		method, isMethod := strings.CutPrefix(line, "func (p ShaderPipeline) ")
		switch {
		case line == "type ShaderPipeline struct {\n" || line == "}\n":
			inStruct = line != "}\n"
		case inStruct:
			names = append(names, strings.Fields(line)[0])
		case isMethod:
			names = append(names, method[:strings.IndexByte(method, '(')])
		}
	}
	return names
}

// Text returns the imports and declarations, with the names in renamed replaced.
func (f File) Text(renamed map[string]string) string {
	var standard, others string
	for _, imported := range f.imports {
		line := "\t" + strings.TrimSpace(renamed[path.Base(imported)]+" "+strconv.Quote(imported)) + "\n"
		if strings.Contains(imported, ".") {
			others += line
		} else {
			standard += line
		}
	}
	if others != "" {
		others = "\n" + others
	}
	return "import (\n" + standard + others + ")\n" + rename(f.body, renamed)
}

func rename(text string, renamed map[string]string) string {
	if len(renamed) == 0 {
		return text
	}
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", 1, len(text))
	s.Init(file, []byte(text), nil, 0)
	var b strings.Builder
	done := 0
	for pos, kind, name := s.Scan(); kind != token.EOF; pos, kind, name = s.Scan() {
		if other, ok := renamed[name]; ok && kind == token.IDENT {
			b.WriteString(text[done:file.Offset(pos)] + other)
			done = file.Offset(pos) + len(name)
		}
	}
	return b.String() + text[done:]
}
