package gen

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-shadergen/shadergen/compiler"
)

// An entryPoint is a function of an HLSL file that is a shader.
type entryPoint struct {
	name  string
	stage compiler.Stage
}

// hlslStages lists the word for each stage in a [shader("...")] attribute, and
// the letters in the names that its entry points usually have.
var hlslStages = [...]struct {
	stage              compiler.Stage
	attribute, letters string
}{
	{compiler.Vertex, "vertex", "vs"},
	{compiler.TessControl, "hull", "hs"},
	{compiler.TessEvaluation, "domain", "ds"},
	{compiler.Geometry, "geometry", "gs"},
	{compiler.Fragment, "pixel", "ps"},
	{compiler.Fragment, "fragment", "fs"},
	{compiler.Compute, "compute", "cs"},
	{compiler.Task, "amplification", "as"},
	{compiler.Mesh, "mesh", "ms"},
	{compiler.RayGeneration, "raygeneration", ""},
	{compiler.Intersection, "intersection", ""},
	{compiler.AnyHit, "anyhit", ""},
	{compiler.ClosestHit, "closesthit", ""},
	{compiler.Miss, "miss", ""},
	{compiler.Callable, "callable", ""},
}

// tokens yields the words, the strings and each other character
// of preprocessed HLSL. It leaves out directives.
func tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			for rest := strings.TrimSpace(line); rest != "" && rest[0] != '#'; rest = strings.TrimSpace(rest) {
				var token string
				if token, rest = cutToken(rest); !yield(token) {
					return
				}
			}
		}
	}
}

func cutToken(text string) (token, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		return quoted, text[len(quoted):]
	}
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	end := max(len(text)-len(rest), 1)
	return text[:end], text[end:]
}

// hlslEntryPoints returns those that an input asks for in its preprocessed text. Without -HV, mesh and ray
// tracing functions count only in a file that is named and has no others, since directives rely on their being passed over.
func (g *generator) hlslEntryPoints(in *input, text string) []entryPoint {
	found := slices.DeleteFunc(findEntryPoints(text, g.HLSLVersion != 0), func(e entryPoint) bool { return in.entry != "" && e.name != in.entry })
	classic := slices.DeleteFunc(slices.Clone(found), func(e entryPoint) bool { return e.stage > compiler.Compute })
	if g.HLSLVersion == 0 && (len(classic) > 0 || in.globbed) {
		return classic
	}
	return found
}

// findEntryPoints lists the entry points in preprocessed HLSL. With meshNames, MSMain and ASMain are not compute shaders.
func findEntryPoints(text string, meshNames bool) []entryPoint {
	var found []entryPoint
	var head []string // the tokens of the top-level declaration so far
	depth := 0
	for token := range tokens(text) {
		switch {
		case token == "{":
			if e := entryPointOf(head, meshNames); e.stage != 0 && !slices.Contains(found, e) {
				found = append(found, e)
			}
			head, depth = nil, depth+1
		case token == "}":
			depth--
		case token == ";":
			head = nil
		case depth == 0:
			head = append(head, strings.Trim(token, `"`))
		}
	}
	return found
}

// entryPointOf reads the tokens before a function's body. The stage is 0 if
// nothing marks the function as an entry point.
func entryPointOf(head []string, meshNames bool) (e entryPoint) {
	var attributes []string
	brackets := 0
	for i, token := range head {
		switch {
		case token == "[":
			brackets++
		case token == "]":
			brackets--
		case brackets > 0:
			attributes = append(attributes, strings.ToLower(token))
		case token == "(" && i > 0:
			return entryPoint{head[i-1], stageOf(head[i-1], attributes, meshNames)}
		}
	}
	return e
}

func stageOf(function string, attributes []string, meshNames bool) compiler.Stage {
	if i := slices.Index(attributes, "shader"); i >= 0 && i+2 < len(attributes) {
		for _, s := range hlslStages {
			if s.attribute == attributes[i+2] {
				return s.stage
			}
		}
		return 0
	}
	name := strings.ToLower(strings.ReplaceAll(function, "_", ""))
	threaded := slices.Contains(attributes, "numthreads")
	for _, s := range hlslStages {
		named := s.letters != "" && (name == s.letters || name == s.letters+"main" || name == "main"+s.letters)
		if named && (s.stage <= compiler.Compute || meshNames && threaded) {
			return s.stage
		}
	}
	switch {
	case threaded && meshNames && slices.Contains(attributes, "outputtopology"):
		return compiler.Mesh
	case threaded:
		return compiler.Compute
	}
	return 0
}
