package compiler

// This file finds the stage that "#pragma shader_stage" declares, by the rules of glslc's manual.

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

var pragmaStages = [...]string{
	Vertex: "vertex", TessControl: "tesscontrol", TessEvaluation: "tesseval", Geometry: "geometry", Fragment: "fragment",
	Compute: "compute", RayGeneration: "raygen", Intersection: "intersect", AnyHit: "anyhit", ClosestHit: "closest",
	Miss: "miss", Callable: "callable", Task: "task", Mesh: "mesh",
}

// stageOfPragma preprocesses a source for its pragmas alone, and returns their stage or 0.
func (c *compilation) stageOfPragma(in pp.Input, language Language) (stage Stage) {
	text := in.File.Text
	if !strings.Contains(text, "shader_stage") && !strings.Contains(text, "include") {
		return 0
	}
	// A second reading of the file, since #line leaves its marks on the first.
	in.File, in.Diags = c.files.Add(in.File.Name, text, source.NoPos), source.NewDiagnostics(&c.files)
	var first source.Pos
	in.OnPragma = func(pos source.Pos, tokens []pp.Token) {
		if len(tokens) == 0 || tokens[0].Text != "shader_stage" {
			return
		}
		var named Stage
		if len(tokens) == 4 && tokens[1].Kind == pp.LParen && tokens[3].Kind == pp.RParen {
			named = Stage(max(slices.Index(pragmaStages[:], tokens[2].Text), 0))
		}
		switch {
		case named == 0:
			c.diags.Errorf(pos, "write #pragma shader_stage(STAGE) with one of %s", strings.Join(pragmaStages[1:], ", "))
		case stage == 0:
			stage, first = named, pos
		case stage != named:
			c.diags.Errorf(pos, "the stage is already %s", pragmaStages[stage]).Notef(first, "it is declared here")
		}
	}
	c.preprocessSource(in, Source{Stage: Vertex, Language: language})
	return stage
}
