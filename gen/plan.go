package gen

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/reflect"
)

const (
	rayStages     = reflect.RayGeneration | reflect.AnyHit | reflect.ClosestHit | reflect.Miss | reflect.Intersection | reflect.Callable
	needVulkan1_2 = rayStages | reflect.Task | reflect.Mesh
)

var stageFlags = [...]reflect.Stage{
	compiler.Vertex: reflect.Vertex, compiler.TessControl: reflect.TessControl, compiler.TessEvaluation: reflect.TessEvaluation,
	compiler.Geometry: reflect.Geometry, compiler.Fragment: reflect.Fragment, compiler.Compute: reflect.Compute,
	compiler.RayGeneration: reflect.RayGeneration, compiler.Intersection: reflect.Intersection, compiler.AnyHit: reflect.AnyHit,
	compiler.ClosestHit: reflect.ClosestHit, compiler.Miss: reflect.Miss, compiler.Callable: reflect.Callable,
	compiler.Task: reflect.Task, compiler.Mesh: reflect.Mesh,
}

func stageFlag(stage compiler.Stage) reflect.Stage {
	if int(stage) >= len(stageFlags) {
		return 0
	}
	return stageFlags[stage]
}

// planPipelines sorts the loaded inputs into pipelines.
func planPipelines(groups []*group) ([]model.Plan, error) {
	var plans []model.Plan
	for _, g := range groups {
		stages, err := g.stages()
		if err != nil {
			return nil, err
		}
		if g.name != "" {
			plans = append(plans, model.Plan{Name: g.name, Stages: stages})
			continue
		}
		for _, family := range families(stages) {
			plans = append(plans, split(family)...)
		}
	}
	for _, p := range plans {
		slices.SortStableFunc(p.Stages, func(a, b model.Stage) int { return cmp.Compare(runOrder(a), runOrder(b)) })
	}
	return slices.DeleteFunc(plans, func(p model.Plan) bool { return len(p.Stages) == 0 }), nil
}

// runOrder is the order of the stage flags, with the fragment shader last.
func runOrder(s model.Stage) reflect.Stage {
	if s.Entry.Stage == reflect.Fragment {
		return reflect.Callable << 1
	}
	return s.Entry.Stage
}

func (g *group) stages() ([]model.Stage, error) {
	var stages []model.Stage
	for _, in := range g.inputs {
		if in.header {
			continue
		}
		for _, u := range in.units {
			before := len(stages)
			for _, entry := range u.Module.EntryPoints {
				if entry.Stage != 0 && (in.entry == "" || in.entry == entry.Name) && (in.stage == 0 || entry.Stage == stageFlag(in.stage)) {
					stages = append(stages, model.Stage{Shader: &u.Shader, Entry: entry, Recipe: u.recipe})
				}
			}
			if len(stages) == before {
				return nil, fmt.Errorf("%s has no entry point %s", in.file, cmp.Or(in.entry, "for Vulkan"))
			}
		}
	}
	return stages, nil
}

// groupBy splits stages by a key, in order of first appearance.
func groupBy[K comparable](stages []model.Stage, key func(model.Stage) K) [][]model.Stage {
	var groups [][]model.Stage
	index := map[K]int{}
	for _, s := range stages {
		i, ok := index[key(s)]
		if !ok {
			i, index[key(s)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}

// families groups stages by stem. A stem that is used afresh in several
// folders takes each folder's name as a prefix.
func families(stages []model.Stage) [][]model.Stage {
	var all [][]model.Stage
	for _, family := range groupBy(stages, func(s model.Stage) string { return s.Stem }) {
		folders := groupBy(family, func(s model.Stage) string { return path.Dir(s.File) })
		if len(folders) == 1 || len(repeated(family)) == 0 {
			all = append(all, family)
			continue
		}
		for _, s := range family {
			if folder := path.Base(path.Dir(s.File)); folder != "." && folder != ".." {
				s.Stem = folder + "_" + s.Base
			}
		}
		all = append(all, folders...)
	}
	return all
}

// repeated returns the sets of shaders that are of one stage.
func repeated(stages []model.Stage) [][]model.Stage {
	sets := groupBy(stages, func(s model.Stage) reflect.Stage { return s.Entry.Stage })
	return slices.DeleteFunc(sets, func(set []model.Stage) bool { return len(set) == 1 })
}

// split makes a pipeline of a family's graphics shaders, another of its ray
// tracing shaders, and one of each compute shader.
func split(family []model.Stage) []model.Plan {
	kind := func(s model.Stage) string {
		switch {
		case s.Entry.Stage == reflect.Compute:
			return "_compute"
		case s.Entry.Stage&rayStages != 0:
			return "_ray"
		}
		return ""
	}
	var plans []model.Plan
	kinds := groupBy(family, kind)
	for _, stages := range kinds {
		stem, suffix := family[0].Stem, kind(stages[0])
		switch rivals := repeated(stages); {
		case len(rivals) > 0 && suffix != "_ray" && haveOwnNames(rivals):
			plans = append(plans, byEntryPoint(stem, stages, rivals)...)
		case len(kinds) > 1:
			plans = append(plans, model.Plan{Name: stem + suffix, Stages: stages})
		default:
			plans = append(plans, model.Plan{Name: stem, Stages: stages})
		}
	}
	return plans
}

func haveOwnNames(rivals [][]model.Stage) bool {
	return !slices.ContainsFunc(rivals, func(set []model.Stage) bool {
		return len(groupBy(set, func(s model.Stage) string { return s.Entry.Name })) < len(set)
	})
}

// byEntryPoint makes a pipeline for each entry point of the stage that has
// several. If more stages have, nothing says which belong together, and each
// entry point stands alone.
func byEntryPoint(stem string, stages []model.Stage, rivals [][]model.Stage) []model.Plan {
	var plans []model.Plan
	if len(rivals) > 1 {
		for _, s := range stages {
			plans = append(plans, model.Plan{Name: stem + "_" + s.Entry.Name, Stages: []model.Stage{s}})
		}
		return plans
	}
	for _, chosen := range rivals[0] {
		others := slices.DeleteFunc(slices.Clone(stages), func(s model.Stage) bool { return s.Entry.Stage == chosen.Entry.Stage })
		plans = append(plans, model.Plan{Name: stem + "_" + chosen.Entry.Name, Stages: append(others, chosen)})
	}
	return plans
}
