// Package support gives the text of the code that all generated bindings in a
// package share: that of package shader, and of the adapters. The generator copies
// it into the user's package, so that generated code needs only the standard library.
package support

import (
	"embed"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/gen/shader"
)

// Path is the import path of the same code.
const Path = "github.com/go-shadergen/shadergen/gen/shader"

//go:embed released.go vkngwrapper*
var sources embed.FS

// A File is support code, merged from one or more source files.
type File struct {
	Name    string // in the user's package
	cgo     string // the import of C, with its preamble
	imports []string
	body    string
}

// The names of the files in the user's package.
const (
	CoreName        = "shadergen_support_gen.go"
	VkngwrapperName = "shadergen_vkngwrapper_gen.go"
	PushName        = "shadergen_push_gen.go"
)

// Names lists them all.
var Names = [...]string{CoreName, VkngwrapperName, PushName}

// Core returns the file that every package gets.
func Core() File {
	return File{Name: CoreName}.with(shader.Source, "pipeline.go", "memory.go", "values.go", "member.go", "set.go", "variant.go").with(sources, "released.go")
}

// Vkngwrapper returns the adapter for github.com/vkngwrapper/core.
func Vkngwrapper() File {
	return File{Name: VkngwrapperName}.with(sources, "vkngwrapper.go", "vkngwrapper_set.go")
}

// Push returns the adapter's function for push descriptors. It names no support type.
func Push() File {
	return File{Name: PushName}.with(sources, "vkngwrapper_push.go.txt")
}

func (f File) with(files fs.ReadFileFS, parts ...string) File {
	for _, part := range parts {
		text, err := files.ReadFile(part)
		if err != nil {
			panic(err) // the list above is wrong
		}
		head, rest, _ := strings.Cut(string(text), "\nimport (\n")
		if _, preamble, ok := strings.Cut(head, "\n/*\n"); ok {
			f.cgo = "/*\n" + preamble + "\n"
		}
		imports, body, _ := strings.Cut(rest, "\n)\n")
		f.imports = append(f.imports, strings.Fields(strings.ReplaceAll(imports, `"`, ""))...)
		f.body += body
	}
	slices.Sort(f.imports)
	f.imports = slices.Compact(f.imports)
	return f
}

// Lean returns f with pointer receivers for the types whose methods the compiler makes anew for
// each block or pipeline. It then makes half as many, and none that copies a pipeline.
func (f File) Lean() File {
	receiver := regexp.MustCompile(`(?m)^(func \((?:\w+ )?)(Shader(?:Buffer|VertexBuffer|PushConstants)\[)`)
	f.body = receiver.ReplaceAllString(f.body, "$1*$2")
	pipeline := regexp.MustCompile(`(?m)^func \(p ShaderPipeline\) (.*\{)$`)
	f.body = pipeline.ReplaceAllString(f.body, "func (pipeline *ShaderPipeline) $1\n\tp := *pipeline")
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

// PipelineMembers returns the fields and methods of ShaderPipeline, with every adapter,
// to which a shader's names yield. The list is closed, or a release would rename
// fields: a member that is added to ShaderPipeline is shadowed instead.
func PipelineMembers() []string {
	return []string{
		"Name", "Shaders", "Sets", "PushConstantRanges", "VertexBindings", "VertexAttributes", "ColorAttachments", "Needs", "Signature",
		"PoolSizes", "WithCount", "CreateStages", "SetLayoutInfo", "PushConstantRangeInfos", "CreateLayout", "PoolInfo", "VertexInputInfo",
	}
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
	return f.cgo + "import (\n" + standard + others + ")\n" + rename(f.body, renamed)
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
