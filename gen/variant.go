package gen

// This file compiles the shaders once for each combination of the axes, and keeps of
// each pipeline the variants on those axes that its sources mention.

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// maxCombinations bounds the compilations of one shader.
const maxCombinations = 4096

func parseAxes(specs []string) ([]*model.Axis, error) {
	var axes []*model.Axis
	for _, spec := range specs {
		macro, values, listed := strings.Cut(spec, "=")
		axis := &model.Axis{Macro: macro, Values: strings.Split(values, ",")}
		if !listed {
			axis.Values, axis.Switch = []string{model.Off, model.On}, true
		}
		switch {
		case !regexp.MustCompile(`^_*[A-Za-z]\w*(=-?[\w.]+(,-?[\w.]+)*)?$`).MatchString(spec):
			return nil, fmt.Errorf("cannot read -axis %s; write a macro, as FOG, or one with its values, as LIGHTS=1,4,8", spec)
		case len(distinct(slices.Clone(axis.Values), strings.ToLower)) < len(axis.Values):
			return nil, fmt.Errorf("-axis %s has a value twice", spec)
		case axisNamed(axes, macro) != nil:
			return nil, fmt.Errorf("-axis %s is given twice", macro)
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

func axisNamed(axes []*model.Axis, macro string) *model.Axis {
	if i := slices.IndexFunc(axes, func(a *model.Axis) bool { return a.Macro == macro }); i >= 0 {
		return axes[i]
	}
	return nil
}

func parseSkip(spec string, axes []*model.Axis) (skip model.Combination, err error) {
	for item := range strings.SplitSeq(spec, ",") {
		macro, value, listed := strings.Cut(item, "=")
		if !listed {
			value = model.On
		}
		axis := axisNamed(axes, macro)
		switch {
		case axis == nil:
			return nil, fmt.Errorf("-skip %s: no -axis is named %q", spec, macro)
		case !slices.Contains(axis.Values, value):
			return nil, fmt.Errorf("-skip %s: the values of %s are %s", spec, macro, strings.Join(axis.Values, ", "))
		case slices.ContainsFunc(skip, func(c model.Choice) bool { return c.Axis == axis }):
			return nil, fmt.Errorf("-skip %s names %s twice; give each combination its own -skip", spec, macro)
		}
		skip = append(skip, model.Choice{Axis: axis, Value: value})
	}
	return skip, nil
}

// combinations returns those that are not skipped. Without axes there is one, which is empty.
func (g *generator) combinations() ([]model.Combination, error) {
	all := []model.Combination{nil}
	for _, axis := range g.axes {
		var longer []model.Combination
		for _, c := range all {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clone(c), model.Choice{Axis: axis, Value: value}))
			}
		}
		if all = longer; len(all) > maxCombinations {
			return nil, fmt.Errorf("the axes have too many combinations: the limit is %d", maxCombinations)
		}
	}
	for _, spec := range g.Skip {
		skip, err := parseSkip(spec, g.axes)
		if err != nil {
			return nil, err
		}
		all = slices.DeleteFunc(all, func(c model.Combination) bool {
			return !slices.ContainsFunc(skip, func(choice model.Choice) bool { return !slices.Contains(c, choice) })
		})
	}
	if len(all) == 0 {
		return nil, errors.New("-skip leaves no variant")
	}
	return all, nil
}

// vary returns a copy of the groups for each combination.
func (g *generator) vary(groups []*group) (copies [][]*group, err error) {
	if g.axes, err = parseAxes(g.Axes); err != nil {
		return nil, err
	}
	for _, define := range g.allDefines(groups) {
		if axisNamed(g.axes, macroName(define)) != nil {
			return nil, fmt.Errorf("%s is an axis, and so cannot be set with -D too", macroName(define))
		}
	}
	combinations, err := g.combinations()
	for _, c := range combinations {
		var varied []*group
		for _, original := range groups {
			copied := &group{name: original.name, defines: original.defines, combination: c}
			for _, in := range original.inputs {
				in := *in
				in.group, copied.inputs = copied, append(copied.inputs, &in)
			}
			varied = append(varied, copied)
		}
		copies = append(copies, varied)
	}
	return copies, err
}

// macros returns the pipeline's own macros and those of its combination.
func (g *group) macros() []string {
	defines := slices.Clone(g.defines)
	for _, choice := range g.combination {
		switch {
		case !choice.Switch:
			defines = append(defines, choice.Macro+"="+choice.Value)
		case choice.Value == model.On:
			defines = append(defines, choice.Macro+"=1")
		}
	}
	return defines
}

// nameVariant adds to an error the combination under which it arose.
func nameVariant(err error, c model.Combination) error {
	if failed, ok := errors.AsType[*compiler.Error](err); ok && len(c) > 0 {
		noteVariant(failed.Diagnostics, c)
	}
	return err
}

func noteVariant(diagnostics []compiler.Diagnostic, c model.Combination) {
	for i := range diagnostics {
		if len(c) > 0 {
			diagnostics[i].Notes = append(diagnostics[i].Notes, compiler.Note{Message: "in the variant " + c.String()})
		}
	}
}

// planVariants plans the pipelines of each combination, and returns the units that remain.
func (g *generator) planVariants(copies [][]*group, units []*unit) ([]model.Plan, []*unit, error) {
	var plans []model.Plan
	for _, groups := range copies {
		planned, err := planPipelines(groups)
		if err != nil {
			return nil, nil, err
		}
		for _, plan := range append(planned, planHeaders(groups)...) {
			if len(g.axes) > 0 {
				plan.Variant = &model.Variant{Family: plan.Name, Combination: groups[0].combination}
			}
			plans = append(plans, plan)
		}
	}
	if len(g.axes) == 0 {
		return plans, units, nil
	}
	kept := g.mergeUnits(units)
	return mergePlans(plans, units), kept, nil
}

// axisSet holds the axes that matter to a source or a pipeline.
type axisSet map[*model.Axis]bool

func (s axisSet) of(c model.Combination) model.Combination {
	return slices.DeleteFunc(slices.Clone(c), func(choice model.Choice) bool { return !s[choice.Axis] })
}

// mergeUnits keeps, of the compilations of a source, one for each combination of the axes that matter to it.
func (g *generator) mergeUnits(units []*unit) (kept []*unit) {
	type source struct {
		file, variant string
		entryPoint
		target compiler.Target
	}
	compilations := map[source][]*unit{}
	for _, u := range units {
		key := source{u.File, u.variant, u.entry, u.target}
		compilations[key] = append(compilations[key], u)
	}
	for _, u := range units {
		if all := compilations[source{u.File, u.variant, u.entry, u.target}]; all[0] == u {
			kept = append(kept, g.mergeCompilations(all)...)
		}
	}
	return kept
}

func (g *generator) mergeCompilations(all []*unit) (kept []*unit) {
	matter := axisSet{}
	for _, axis := range g.axes {
		matter[axis] = g.mentions(all, axis.Macro)
	}
	first := map[string]*unit{}
	for _, u := range all {
		key := matter.of(u.combination).String()
		if first[key] == nil {
			first[key] = u
		} else if !bytes.Equal(first[key].code, u.code) { // the name of an axis was pasted together
			for axis := range matter {
				matter[axis] = true
			}
			break
		}
	}
	clear(first)
	byCode := map[string]*unit{}
	for _, u := range all {
		choices := matter.of(u.combination)
		if u.matter, u.standIn = matter, first[choices.String()]; u.standIn != nil {
			continue
		}
		u.standIn, first[choices.String()], kept = u, u, append(kept, u)
		u.suffix, u.Varies = choices.Suffix(), len(choices) > 0
		if u.sameCode = byCode[string(u.code)]; u.sameCode == nil {
			byCode[string(u.code)] = u
		}
		if u.Facts != nil { // the key holds the values of the axes
			u.Facts.Constants = slices.DeleteFunc(u.Facts.Constants, func(c compiler.Constant) bool { return c.Given && axisNamed(g.axes, c.Name) != nil })
		}
	}
	if len(byCode) == 1 {
		kept[0].suffix = ""
	}
	return kept
}

// mergePlans keeps, of each pipeline, a variant for each combination of the axes that matter to any of its stages.
func mergePlans(plans []model.Plan, units []*unit) []model.Plan {
	unitOf, matter, order := map[*model.Shader]*unit{}, map[string]axisSet{}, map[string]int{}
	for _, u := range units {
		unitOf[&u.Shader] = u
	}
	for i, plan := range plans {
		if matter[plan.Name] == nil {
			matter[plan.Name], order[plan.Name] = axisSet{}, i
		}
		for j, s := range plan.Stages {
			u := unitOf[s.Shader]
			for axis, matters := range u.matter {
				matter[plan.Name][axis] = matter[plan.Name][axis] || matters
			}
			// The recipe stays the variant's own, since an edit may make the stage depend on another axis.
			plan.Stages[j].Shader, plan.Stages[j].Entry = &u.standIn.Shader, u.standIn.Module.EntryPoints[slices.Index(u.Module.EntryPoints, s.Entry)]
		}
	}
	slices.SortStableFunc(plans, func(a, b model.Plan) int { return order[a.Name] - order[b.Name] })
	for i, plan := range plans {
		choices := matter[plan.Name].of(plan.Variant.Combination)
		if plan.Variant.Combination, plans[i].Name = choices, plan.Name+choices.Suffix(); len(choices) == 0 {
			plans[i].Variant = nil
		}
	}
	// Two pipelines of one name both stay, so that the clash is reported.
	return distinct(plans, func(p model.Plan) string {
		key := p.Name
		if p.Variant != nil {
			key += " " + p.Variant.String()
		}
		for _, s := range p.Stages {
			key += fmt.Sprintf(" %p", s.Entry)
		}
		return key
	})
}
