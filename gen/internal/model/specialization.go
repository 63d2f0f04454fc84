package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/reflect"
)

// Constants are a pipeline's specialization constants.
type Constants struct {
	Decl       *Decl
	Entries    []*ConstantEntry // one for each field of Decl
	Workgroups []SpecializedWorkgroup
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
	Fields [3]*Field // nil where the size is fixed
}

func (b *builder) addSpecialization(p *Pipeline) {
	c := &Constants{}
	for _, s := range p.Stages {
		for _, constant := range s.Module.SpecConstants {
			if constant.Type.Kind != reflect.Bool && !isStorable(constant.Type) {
				b.errorf(s.place(s.variable(constant.Name, "")), "Go has no type for specialization constant %d, a %v", constant.ID, constant.Type)
				return
			}
			c.add(s, constant)
		}
		c.addWorkgroup(s.Entry)
	}
	if len(c.Entries) == 0 {
		return
	}
	size, align := 0, 1
	var fields []*Field
	for _, e := range c.Entries {
		e.Field.Offset = roundUp(size, e.Size())
		size, align = e.Field.Offset+e.Size(), max(align, e.Size())
		fields = append(fields, e.Field)
	}
	wanted := exported(p.Name) + "Specialization"
	c.Decl, _ = b.declare(&Decl{
		Kind: Specialization, Key: digest("specialization", p.Name), Fields: fields, wanted: wanted, shader: p.Stages[0].Shader,
		Summary: "holds the specialization constants of the pipeline " + p.Name + ".",
	}, roundUp(size, align))
	p.Constants = c
	p.add(&Member{Type: generic("ShaderSpecialization", c.Decl.Type), Value: c}, "Specialization")
}

// Size returns the size of the map entry.
func (e *ConstantEntry) Size() int {
	if e.Type.Kind == reflect.Bool {
		return 4
	}
	return e.Type.Size
}

func (c *Constants) add(s Stage, constant reflect.SpecConstant) {
	for _, e := range c.Entries {
		if e.ID == constant.ID && e.Name == constant.Name && e.Bits == constant.Bits && e.Type.String() == constant.Type.String() {
			e.Stages |= s.Entry.Stage
			return
		}
	}
	source := s.variable(constant.Name, "")
	f := &Field{
		Name: cmp.Or(s.goName(source, unshouted(constant.Name)), unnamedConstant(s.Entry, constant.ID)),
		Type: basic("bool", 1), Doc: s.prose(source), member: constant.Name,
		Summary: fmt.Sprintf("%v, constant_id %d", constant.Type, constant.ID),
	}
	if constant.Type.Kind != reflect.Bool {
		f.Type = scalarType(constant.Type, false)
	}
	f.alternative = stageName(s.Entry.Stage) + f.Name
	c.Entries = append(c.Entries, &ConstantEntry{constant, f, s.Entry.Stage})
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
	w := SpecializedWorkgroup{Method: workgroupName(entry.Stage), Fixed: entry.Workgroup}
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
		w.Fields[axis] = c.Entries[i].Field
	}
	if w.Fields != [3]*Field{} {
		c.Workgroups = append(c.Workgroups, w)
	}
}
