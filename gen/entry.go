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

// findEntryPoints lists the entry points in preprocessed HLSL.
func findEntryPoints(text string) []entryPoint {
	var found []entryPoint
	var head []string // the tokens of the top-level declaration so far
	depth := 0
	for token := range tokens(text) {
		switch {
		case token == "{":
			if e := entryPointOf(head); e.stage != 0 && !slices.Contains(found, e) {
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
func entryPointOf(head []string) (e entryPoint) {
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
			return entryPoint{head[i-1], stageOf(head[i-1], attributes)}
		}
	}
	return e
}

func stageOf(function string, attributes []string) compiler.Stage {
	if i := slices.Index(attributes, "shader"); i >= 0 && i+2 < len(attributes) {
		for _, s := range hlslStages {
			if s.attribute == attributes[i+2] {
				return s.stage
			}
		}
		return 0
	}
	name := strings.ToLower(strings.ReplaceAll(function, "_", ""))
	for _, s := range hlslStages {
		if name == s.letters || name == s.letters+"main" || name == "main"+s.letters {
			return s.stage
		}
	}
	if slices.Contains(attributes, "numthreads") {
		return compiler.Compute
	}
	return 0
}
