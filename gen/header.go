package gen

// This file compiles an include by itself, for its types and sets.

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// headerPreamble enables what includes most often leave to the shaders that include them.
const headerPreamble = `#version 460
#extension GL_GOOGLE_include_directive : enable
#extension GL_EXT_buffer_reference2 : enable
#extension GL_EXT_nonuniform_qualifier : enable
#extension GL_EXT_samplerless_texture_functions : enable
#extension GL_EXT_scalar_block_layout : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
`

// isInclude goes by the name. An .hlsl file may as well be a shader whose entry point was not recognised.
func isInclude(file string) bool {
	return slices.Contains([]string{".glsl", ".glsli", ".glslh", ".h", ".inc", ".hlsli"}, strings.ToLower(path.Ext(file)))
}

func isHLSLHeader(file string) bool {
	_, language := compiler.Classify(file)
	return language == compiler.HLSL || strings.EqualFold(path.Ext(file), ".hlsli")
}

// markHeaders gives an entry to each include that is to be generated from: under
// Shared, or if nothing else is named. Otherwise a shell's glob has brought it.
func (g *generator) markHeaders(inputs []*input, entries [][]entryPoint) {
	alone := !slices.ContainsFunc(entries, func(e []entryPoint) bool { return len(e) > 0 })
	for i, in := range inputs {
		asked := g.Shared || alone && isInclude(in.file)
		if asked && len(entries[i]) == 0 && in.entry == "" && in.group.name == "" && !g.fileMentions(in.file, "main") {
			in.header, entries[i] = true, []entryPoint{{}}
		}
	}
}

// planHeaders makes a pipeline of each include, which is checked like any other and not written.
func planHeaders(groups []*group) (plans []model.Plan) {
	for _, in := range groups[0].inputs {
		if in.header {
			u := in.units[0]
			plans = append(plans, model.Plan{Name: in.file, Stages: []model.Stage{{Shader: &u.Shader, Entry: u.Module.EntryPoints[0]}}})
		}
	}
	return plans
}

// compileHeader compiles an include with an empty entry point, in the first stage that its functions suit.
func (g *generator) compileHeader(opts compiler.Options, header compiler.Source) (*compiler.Result, error) {
	file := header.Name
	src := compiler.Source{Name: file + ".main", Language: compiler.GLSL}
	text, main := g.files.text(file), "\nvoid main() {}\n"
	include := `#include "` + path.Base(file) + `"`
	switch {
	case isHLSLHeader(file) || header.Language == compiler.HLSL:
		src.Language, src.Text = compiler.HLSL, []byte(include+"\n[numthreads(1, 1, 1)]"+main)
	case slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(strings.Join(strings.Fields(line), ""), "#version") }):
		src.Name, src.Text = file, []byte(text+main)
	default:
		src.Text = []byte(headerPreamble + include + main)
	}
	var first error
	for _, src.Stage = range [...]compiler.Stage{compiler.Fragment, compiler.Vertex, compiler.Compute} {
		result, err := Compile(opts, src)
		if err == nil {
			return result, nil
		}
		if first == nil {
			first = err
		}
	}
	return nil, withoutWrapper(first, file+".main")
}

// withoutWrapper drops the notes that point into the made-up shader around an include.
func withoutWrapper(err error, wrapper string) error {
	if failed, ok := errors.AsType[*compiler.Error](err); ok {
		for i, d := range failed.Diagnostics {
			failed.Diagnostics[i].Notes = slices.DeleteFunc(d.Notes, func(n compiler.Note) bool { return n.Position.File == wrapper })
		}
	}
	return err
}
