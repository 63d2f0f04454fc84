package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/reflect"
)

// Constants are a pipeline's specialization constants.
type Constants struct {
	Decl    *Decl
	Entries []*ConstantEntry // one for each field of Decl

	byID       map[int][]*ConstantEntry
	workgroups []SpecializedWorkgroup
}

// A ConstantEntry is a specialization constant that some stages declare alike.
type ConstantEntry struct {
	reflect.SpecConstant
	Field  *Field
	Stages reflect.Stage
}

// A SpecializedWorkgroup is a local size that specialization constants set.
type SpecializedWorkgroup struct {
	Method string
	Fixed  Workgroup
	Fields [3]int // indices of the type's fields, or -1 where the size is fixed
}

func (b *builder) addSpecialization(p *Pipeline) {
	c := &Constants{byID: map[int][]*ConstantEntry{}}
	for _, s := range p.Stages {
		for _, constant := range s.Module.SpecConstants {
			if constant.Type.Kind != reflect.Bool && !isStorable(constant.Type) {
				b.errorf(s.place(s.variable(constant.Name, "")), "Go has no type for specialization constant %d, a %v", constant.ID, constant.Type)
				return
			}
			if entry := c.add(s, constant); slices.ContainsFunc(c.byID[entry.ID], entry.rivals) {
				b.errorf(s.place(s.variable(constant.Name, "")), "two %v shaders of the pipeline declare constant_id %d differently; give one another number", s.Entry.Stage, constant.ID)
			}
		}
		c.addWorkgroup(s.Entry)
	}
	if len(c.Entries) == 0 {
		return
	}
	b.declareConstants(p, c)
	p.add(&Member{Type: generic("ShaderSpecialization", c.Decl.Type), Value: c}, "Specialization")
}

// declareConstants gives the variants of a shader one type, whatever their defaults.
func (b *builder) declareConstants(p *Pipeline, c *Constants) {
	owner := p.Stages[0].Base
	if slices.ContainsFunc(p.Stages, func(s Stage) bool { return s.Base != owner }) {
		owner = p.Name
	}
	size, align, key := 0, 1, []any{"specialization", exported(owner)}
	var fields []*Field
	namesakes := map[string]int{}
	for _, e := range c.Entries {
		namesakes[e.Field.Name]++
	}
	for _, e := range c.Entries {
		f := e.Field
		f.Offset = roundUp(size, e.Size())
		size, align = f.Offset+e.Size(), max(align, e.Size())
		fields, key = append(fields, f), append(key, f.Name, f.Type.key(), e.ID)
		if namesakes[f.Name] > 1 {
			key = append(key, f.alternative)
		}
	}
	for _, w := range c.workgroups {
		key = append(key, w)
	}
	c.Decl, _ = b.declare(&Decl{
		Kind: Specialization, Key: digest(key...), Fields: fields, Workgroups: c.workgroups,
		Summary: "holds the specialization constants of " + owner + ".",
		wanted:  exported(owner) + "Specialization", alternative: exported(p.Name) + "Specialization", shader: p.Stages[0].Shader,
		source: c.layout(), at: place{file: p.Stages[0].File}, minSize: roundUp(size, align),
	}, roundUp(size, align))
	for i, e := range c.Entries {
		e.Field = c.Decl.Fields[i]
	}
}

// Size returns the size of the map entry.
func (e *ConstantEntry) Size() int {
	if e.Type.Kind == reflect.Bool {
		return 4
	}
	return e.Type.Size
}

// rivals reports whether two entries would both go to one stage under one ID, as
// they may where a ray tracing pipeline has several shaders of a stage.
func (e *ConstantEntry) rivals(other *ConstantEntry) bool {
	return e != other && e.ID == other.ID && e.Stages&other.Stages != 0
}

func (c *Constants) add(s Stage, constant reflect.SpecConstant) *ConstantEntry {
	for _, e := range c.byID[constant.ID] {
		if e.Name == constant.Name && e.Bits == constant.Bits && e.Type.String() == constant.Type.String() {
			e.Stages |= s.Entry.Stage
			return e
		}
	}
	source := s.variable(constant.Name, "")
	f := &Field{
		Name: cmp.Or(s.goName(source, unshouted(constant.Name)), unnamedConstant(s.Entry, constant.ID)),
		Type: basic("bool", 1), Doc: s.prose(source), member: constant.Name, at: s.place(source),
		Summary: fmt.Sprintf("%v, constant_id %d", constant.Type, constant.ID),
	}
	if constant.Type.Kind != reflect.Bool {
		f.Type = scalarType(constant.Type, false)
	}
	f.alternative = stageName(s.Entry.Stage) + f.Name
	e := &ConstantEntry{constant, f, s.Entry.Stage}
	c.Entries, c.byID[e.ID] = append(c.Entries, e), append(c.byID[e.ID], e)
	return e
}

func unnamedConstant(entry *reflect.EntryPoint, id int) string {
	for axis, spec := range entry.WorkgroupSpec {
		if spec != nil && slices.Equal(spec.IDs, []int{id}) {
			return "LocalSize" + "XYZ"[axis:axis+1]
		}
	}
	return fmt.Sprint("Constant", id)
}

// addWorkgroup passes over a size that the shader computes from its constants.
func (c *Constants) addWorkgroup(entry *reflect.EntryPoint) {
	w := SpecializedWorkgroup{Method: workgroupName(entry.Stage), Fixed: entry.Workgroup, Fields: [3]int{-1, -1, -1}}
	for axis, spec := range entry.WorkgroupSpec {
		if spec == nil {
			continue
		}
		i := slices.IndexFunc(c.Entries, func(e *ConstantEntry) bool {
			return slices.Equal(spec.IDs, []int{e.ID}) && e.Stages&entry.Stage != 0 && (e.Type.Kind == reflect.Int || e.Type.Kind == reflect.Uint)
		})
		if spec.Derived || i < 0 {
			return
		}
		w.Fields[axis], w.Fixed[axis] = i, 0
	}
	if w.Fields != [3]int{-1, -1, -1} {
		c.workgroups = append(c.workgroups, w)
	}
}
