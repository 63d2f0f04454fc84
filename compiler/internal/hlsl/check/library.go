package check

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
)

// An Entry is a function that names its stage with the attribute [shader].
type Entry struct {
	Name  string
	Stage ast.Stage
}

var stagesByAttribute = sync.OnceValue(func() map[string]ast.Stage {
	return map[string]ast.Stage{
		"vertex": ast.Vertex, "hull": ast.TessControl, "domain": ast.TessEvaluation, "geometry": ast.Geometry, "pixel": ast.Fragment,
		"compute": ast.Compute, "mesh": ast.Mesh, "amplification": ast.Task, "raygeneration": ast.RayGeneration,
		"intersection": ast.Intersection, "anyhit": ast.AnyHit, "closesthit": ast.ClosestHit, "miss": ast.Miss, "callable": ast.Callable,
	}
})

// Entries returns the entry points of a library. It only parses.
func Entries(in pp.Input, opts lower.Options) (entries []Entry) {
	c := newChecker(in, opts)
	for d := range c.parser.File(c.syntaxConfig(in)) {
		entries = c.appendEntries(entries, d, "")
	}
	c.release()
	return entries
}

func (c *checker) appendEntries(entries []Entry, d *syntax.Decl, prefix string) []Entry {
	if d.Kind == syntax.Namespace || d.Kind == syntax.ExportGroup {
		if d.Name != nil {
			prefix += d.Name.Text + "::"
		}
		for _, member := range d.Members {
			entries = c.appendEntries(entries, member, prefix)
		}
	}
	for _, a := range d.Attributes {
		if !strings.EqualFold(a.Name, "shader") || len(a.Args) != 1 || len(d.Declarators) != 1 || d.Declarators[0].Func == nil {
			continue
		}
		stage, known := stagesByAttribute()[a.Args[0].Text]
		if entry := (Entry{prefix + d.Declarators[0].Name.String(), stage}); !known {
			c.Diags.Errorf(a.Pos, "the stage '%s' is not supported; there are %s", a.Args[0].Text, strings.Join(slices.Sorted(maps.Keys(stagesByAttribute())), ", "))
		} else if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}
