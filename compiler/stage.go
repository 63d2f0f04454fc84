package compiler

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
)

// A Stage is a pipeline stage. The zero value is none.
type Stage uint8

// The stages.
const (
	Vertex Stage = iota + 1
	TessControl
	TessEvaluation
	Geometry
	Fragment
	Compute
	RayGeneration
	Intersection
	AnyHit
	ClosestHit
	Miss
	Callable
	Task
	Mesh
)

var stageSuffixes = [...]string{
	"", "vert", "tesc", "tese", "geom", "frag", "comp", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall", "task", "mesh",
}

// ErrNoStage is wrapped by the error for a source whose stage nothing gives.
var ErrNoStage = errors.New("the name does not say which stage this is")

// String returns the stage's file suffix, such as "vert", or "" for none.
func (s Stage) String() string {
	if s > Mesh {
		return ""
	}
	return stageSuffixes[s]
}

// ParseStage returns the stage of a suffix such as "vert", in either case, or 0.
func ParseStage(suffix string) Stage {
	return Stage(max(slices.Index(stageSuffixes[:], strings.ToLower(suffix)), 0))
}

func (s Stage) internal() ast.Stage { return ast.Stage(s - 1) }

func stageOf(s ast.Stage) Stage { return Stage(s + 1) }

// A Language is a shading language. The zero value is none.
type Language uint8

// The languages.
const (
	GLSL Language = iota + 1
	HLSL
)

// Classify returns what a file's name says of it: "a.frag" and "a.frag.glsl"
// are GLSL fragment shaders, and "a.frag.hlsl" is an HLSL one. The stage is 0
// if the name gives none. Case does not matter.
func Classify(name string) (Stage, Language) {
	suffix, language := path.Ext(name), GLSL
	lower := strings.ToLower(suffix)
	if lower == ".hlsl" {
		language = HLSL
	}
	if lower == ".hlsl" || lower == ".glsl" {
		suffix = path.Ext(strings.TrimSuffix(name, suffix))
	}
	return ParseStage(strings.TrimPrefix(suffix, ".")), language
}
