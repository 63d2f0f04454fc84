package model

// This file gathers the variants of a pipeline under one typed key.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/reflect"
)

// An Axis is a macro that makes variants.
type Axis struct {
	Macro  string
	Values []string
	Switch bool // its values are Off, which leaves the macro undefined, and On
}

// The values of a switch.
const (
	Off = "off"
	On  = "on"
)

// A Choice is one value of an axis.
type Choice struct {
	*Axis
	Value string
}

// A Combination is a choice on each of some axes.
type Combination []Choice

// String returns, for instance, "FOG=on,LIGHTS=4".
func (c Combination) String() string {
	var parts []string
	for _, choice := range c {
		parts = append(parts, choice.Macro+"="+choice.Value)
	}
	return strings.Join(parts, ",")
}

// Suffix returns what the choices add to a name, such as "_fog_lights4".
func (c Combination) Suffix() (suffix string) {
	for _, choice := range c {
		switch {
		case !choice.Switch:
			suffix += "_" + choice.words()
		case choice.Value == On:
			suffix += "_" + unshouted(choice.Macro)
		}
	}
	return suffix
}

func (c Choice) words() string {
	value := strings.NewReplacer("-", "minus", ".", "p").Replace(unshouted(c.Value))
	if value[0] < '0' || value[0] > '9' {
		value = "_" + value
	}
	return unshouted(c.Macro) + value
}

// IsNumeric reports whether all the values are plain integers.
func (a *Axis) IsNumeric() bool {
	return !slices.ContainsFunc(a.Values, func(value string) bool {
		n, err := strconv.ParseInt(value, 10, 32)
		return err != nil || strconv.FormatInt(n, 10) != value
	})
}

// A Variant places a pipeline in its family.
type Variant struct {
	Family string
	Combination
}

// A Family is the variants of one pipeline.
type Family struct {
	Name           string
	Var, Key, Type string // Go names
	Fields         []*KeyField
	Pipelines      []*Pipeline
	Members        []*Member // those that all the variants have alike
	Needs          reflect.Needs
}

// A KeyField is an axis in a family's key.
type KeyField struct {
	*Axis
	Name, Type string
	Constants  []string // for each value, unless it is a switch
}

// gatherFamilies runs once the pipelines' members have their names.
func (b *builder) gatherFamilies(taken scope) {
	byName := map[string]*Family{}
	for _, p := range b.Pipelines {
		if p.Variant == nil {
			continue
		}
		f := byName[p.Variant.Family]
		if f == nil {
			f = &Family{Name: p.Variant.Family, Members: slices.Clone(p.Members)}
			f.name(taken, p.Variant.Combination)
			byName[f.Name], b.Families = f, append(b.Families, f)
		}
		f.Pipelines, f.Needs = append(f.Pipelines, p), f.Needs.Merge(p.Needs)
		f.Members = slices.DeleteFunc(f.Members, func(m *Member) bool { return !slices.ContainsFunc(p.Members, m.isLike) })
	}
}

// isLike reports whether two members are one field in Go.
func (m *Member) isLike(other *Member) bool {
	if m.Type != nil && other.Type != nil {
		return m.Name == other.Name && m.Type.key() == other.Type.key()
	}
	ours, _ := m.Value.([]*Output)
	theirs, _ := other.Value.([]*Output)
	return m.Name == other.Name && slices.EqualFunc(ours, theirs, func(a, b *Output) bool { return a.Name == b.Name })
}

func (f *Family) name(taken scope, axes Combination) {
	stem, fields := exported(f.Name), scope{}
	ask := func(s scope, name *string, candidates ...string) {
		s.assign([]request{{name: name, candidates: candidates}})
	}
	ask(taken, &f.Var, stem+"Variants", stem+"PipelineVariants")
	ask(taken, &f.Key, stem+"Key", stem+"VariantKey")
	ask(taken, &f.Type, stem+"Variant", stem+"VariantType")
	for _, choice := range axes {
		field := &KeyField{Axis: choice.Axis, Type: "bool"}
		f.Fields = append(f.Fields, field)
		if ask(fields, &field.Name, exported(unshouted(choice.Macro))); choice.Switch {
			continue
		}
		ask(taken, &field.Type, stem+field.Name, stem+field.Name+"Axis")
		field.Constants = make([]string, len(choice.Values))
		for i, value := range choice.Values {
			ask(taken, &field.Constants[i], stem+exported(Choice{choice.Axis, value}.words()))
		}
	}
}
