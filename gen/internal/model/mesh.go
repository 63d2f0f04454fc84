package model

// This file feeds vertex inputs from the structs that the user has marked //shadergen:vertex.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/annotation"
	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
	"github.com/go-shadergen/shadergen/gen/internal/vulkan"
	"github.com/go-shadergen/shadergen/reflect"
)

// A Mesh is a struct of the user's that lays out one vertex buffer.
type Mesh struct {
	gopkg.Claim
	usertypes.Vertex
	Package usertypes.Location // its Path is empty for the package of the output

	GoType *Type  // as the pipelines spell it: if it has a Constraint, an alias that every build has
	Guard  string // the function that holds it to its tags

	attributes []*attribute
}

// NewMesh reads the tags of a vertex struct.
func NewMesh(claim gopkg.Claim, vertex usertypes.Vertex, pkg usertypes.Location) (*Mesh, error) {
	m := &Mesh{Claim: claim, Vertex: vertex, Package: pkg}
	var errs []error
	for _, field := range vertex.Attributes {
		a := &attribute{Attribute: field, mesh: m, names: []string{foldName(field.Name)}, location: -1}
		if err := a.readTag(); err != nil {
			errs = append(errs, fmt.Errorf("%s: error: field %s of %s %w", a.Pos, a.Name, m.Type, err))
		}
		m.attributes = append(m.attributes, a)
	}
	return m, errors.Join(errs...)
}

// feedFromMeshes gives a pipeline a field for every buffer, so that its variants keep one type,
// and lists in its tables only those that it reads. A buffer has one binding number in all pipelines.
func (b *builder) feedFromMeshes(p *Pipeline, s Stage) {
	read := map[*Mesh]bool{}
	for _, v := range p.merged.VertexInputs {
		source := s.input(v.Name)
		a, err := b.attributeFor(s, v, source)
		if err != nil {
			b.errorf(s.place(source), "vertex input '%s' %v", lastStep(v.Name), err)
			continue
		}
		format, err := a.formatFor(v)
		if err = cmp.Or(err, a.agrees(s, source, format)); err != nil {
			b.report(compiler.SeverityError,
				s.place(source).note(fmt.Sprintf("vertex input '%s' is %s, but field %s of %s %v", lastStep(v.Name), s.spell(v.Type, false), a.Name, a.mesh.Type, err)),
				compiler.Note{Message: a.Name + " is declared at " + a.Pos})
			continue
		}
		read[a.mesh] = true
		for i, slot := range v.Slots {
			offset := a.Offset + i*format.Count*format.Width/8
			p.VertexAttributes = append(p.VertexAttributes, VertexAttribute{slot.Location, slices.Index(b.Vertices, a.mesh), offset, format})
		}
	}
	b.useMeshes()
	for i, m := range b.Vertices {
		binding, names := VertexBinding{i, m.Size, m.PerInstance}, []string{exported(m.Type), exported(m.Package.Name + "_" + m.Type)}
		if read[m] {
			p.VertexBindings = append(p.VertexBindings, binding)
		}
		if slices.IndexFunc(b.Vertices, func(other *Mesh) bool { return other.PerInstance == m.PerInstance }) == i {
			names = []string{map[bool]string{false: "Vertices", true: "Instances"}[m.PerInstance]}
		}
		p.add(&Member{Type: generic("ShaderVertexBuffer", m.GoType), Value: binding, Summary: fmt.Sprint("vertex buffer ", i)}, names...)
	}
}

func (b *builder) useMeshes() {
	if b.Meshes != nil {
		return
	}
	b.Meshes = b.Vertices
	for _, m := range b.Meshes {
		if m.GoType = b.userType(m.Package, m.Type, m.Size, 1); m.Constraint != "" {
			m.GoType = &Type{Name: "shader" + exported(m.Type)}
		}
	}
}

func (b *builder) nameMeshes(taken scope) {
	var requests []request
	for _, m := range b.Meshes {
		requests = append(requests, request{name: &m.Guard, candidates: []string{"runGoGenerateSince" + exported(m.Type) + "Changed"}})
		if m.Constraint != "" {
			requests = append(requests, request{name: &m.GoType.Name, candidates: []string{m.GoType.Name}})
		}
	}
	taken.assign(requests)
}

func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// inputPrefix matches what custom puts before the name of a vertex input.
const inputPrefix = `^(?:in|a|v|attr)(?:_|([A-Z]))`

// attributeFor finds the field that has the input's location in its tag, or else the first
// of its names: the annotated one, its own, that without a prefix, and its semantic.
func (b *builder) attributeFor(s Stage, v reflect.Variable, source *compiler.Declaration) (*attribute, error) {
	if v.Location < 0 {
		return nil, errors.New("has no location; give it one")
	}
	name := lastStep(v.Name)
	bare := regexp.MustCompile(inputPrefix).ReplaceAllString(name, "$1")
	var all []*attribute
	for _, m := range b.Vertices {
		all = append(all, m.attributes...)
	}
	found := slices.DeleteFunc(slices.Clone(all), func(a *attribute) bool { return a.location != v.Location })
	for _, name := range []string{s.goName(source, name), name, bare, v.Semantic} {
		if len(found) == 0 && name != "" {
			found = slices.DeleteFunc(slices.Clone(all), func(a *attribute) bool { return !slices.Contains(a.names, foldName(name)) })
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, fmt.Errorf("may be %s or %s; rename one, or choose this directive's buffers with -vertex", found[0], found[1])
	case name == "":
		return nil, fmt.Errorf("at location %d has no name; tag its field `shadergen:\"location=%[1]d\"`", v.Location)
	}
	var fields []string
	for _, a := range all {
		fields = append(fields, a.String())
	}
	return nil, fmt.Errorf("is in no vertex buffer; add the field %s %s, or tag one `shadergen:\"name=%s\"`. The fields are %s",
		exported(bare), goSpellingOf(v), name, someOf(fields))
}

// agrees checks the annotations of an input, which only repeat what the struct says.
func (a *attribute) agrees(s Stage, source *compiler.Declaration, format vulkan.Format) error {
	if annotated, _ := s.annotation(annotation.Format, source); annotated.Kind != "" && annotated.Format.Value != format.Value {
		return fmt.Errorf("is stored as %s, where the annotation says %s; remove the annotation, or put its format in the field's tag", format.Name, annotated.Format.Name)
	}
	if annotated, _ := s.annotation(annotation.Instance, source); annotated.Kind != "" && !a.mesh.PerInstance {
		return errors.New("advances per vertex, where the annotation says per instance; remove it, or mark the struct //shadergen:vertex instance")
	}
	return nil
}
