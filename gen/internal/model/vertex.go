package model

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/go-shadergen/shadergen/gen/internal/annotation"
	"github.com/go-shadergen/shadergen/gen/internal/vulkan"
	"github.com/go-shadergen/shadergen/reflect"
)

// A VertexBinding is one vertex buffer.
type VertexBinding struct {
	Binding, Stride int
	PerInstance     bool
}

// A VertexAttribute is one location that a vertex buffer feeds.
type VertexAttribute struct {
	Location, Binding, Offset int
	Format                    vulkan.Format
}

// vertexBuffer lays out the inputs of one rate, each aligned only to its scalars.
type vertexBuffer struct {
	Stage
	fields     []*Field
	layout     reflect.Type // the same, for the check of the user's type
	attributes []VertexAttribute
	align      int
}

func (b *builder) addVertexInputs(p *Pipeline) {
	if len(p.merged.VertexInputs) == 0 {
		return
	}
	s := p.stage(reflect.Vertex)
	if len(b.Vertices) > 0 {
		b.feedFromMeshes(p, s)
	} else {
		b.addVertexBuffers(p, s)
	}
	slices.SortStableFunc(p.VertexAttributes, func(a, b VertexAttribute) int { return cmp.Compare(a.Location, b.Location) })
	for i := 1; i < len(p.VertexAttributes); i++ {
		if location := p.VertexAttributes[i].Location; location == p.VertexAttributes[i-1].Location {
			b.errorf(place{file: s.File}, "the vertex inputs that share location %d cannot be fed by one attribute; give each its own location", location)
		}
	}
}

// addVertexBuffers generates a struct for the inputs of each rate.
func (b *builder) addVertexBuffers(p *Pipeline, s Stage) {
	var perVertex, perInstance []reflect.Variable
	for _, v := range p.merged.VertexInputs {
		switch a, _ := s.annotation(annotation.Instance, s.input(v.Name)); {
		case v.Location < 0:
			b.errorf(s.place(s.input(v.Name)), "vertex input '%s' has no location; give it one", v.Name)
		case a.Kind != "":
			perInstance = append(perInstance, v)
		default:
			perVertex = append(perVertex, v)
		}
	}
	b.addVertexBuffer(p, s, perVertex, false)
	b.addVertexBuffer(p, s, perInstance, true)
}

func (b *builder) addVertexBuffer(p *Pipeline, s Stage, inputs []reflect.Variable, perInstance bool) {
	buffer := &vertexBuffer{Stage: s, layout: reflect.Type{Kind: reflect.Struct}, align: 4}
	b.layOutInputs(buffer, inputs)
	if len(buffer.fields) == 0 {
		return
	}
	noun, member := "Vertex", "Vertices"
	if perInstance {
		noun, member = "Instance", "Instances"
	}
	stride, wanted := roundUp(buffer.layout.Size, buffer.align), exported(s.Base)+noun
	buffer.layout.Name = wanted
	key := []any{wanted, stride}
	for _, f := range buffer.fields {
		key = append(key, f.Name, f.Offset, f.Type.key())
	}
	for _, a := range buffer.attributes {
		key = append(key, a.Format.Value)
	}
	d, _ := b.declare(&Decl{
		Key: digest(key...), Fields: buffer.fields,
		Summary: fmt.Sprintf("is what %s reads for each %s.", path.Base(s.File), unexported(noun)),
		wanted:  wanted, alternative: exported(s.Stem) + noun,
		shader: s.Shader, source: &buffer.layout, role: vertexStruct, at: buffer.fields[0].at, filled: true, minSize: stride,
	}, stride)
	d.align()

	binding := len(p.VertexBindings)
	p.VertexBindings = append(p.VertexBindings, VertexBinding{binding, stride, perInstance})
	for _, a := range buffer.attributes {
		a.Binding = binding
		p.VertexAttributes = append(p.VertexAttributes, a)
	}
	p.add(&Member{Type: generic("ShaderVertexBuffer", d.Type), Value: p.VertexBindings[binding], Summary: fmt.Sprint("vertex buffer ", binding)}, member)
}

// A piece is an input, or one slot of it, that becomes a field.
type piece struct {
	variable reflect.Variable
	slots    []reflect.Slot
	path     string
}

// pieces splits the inputs that are structs or share a location, and sorts the
// result, so that what shares a location is adjacent.
func pieces(inputs []reflect.Variable) []piece {
	users := map[int]int{}
	for _, v := range inputs {
		for _, slot := range v.Slots {
			users[slot.Location]++
		}
	}
	var all []piece
	for _, v := range inputs {
		shares := slices.ContainsFunc(v.Slots, func(s reflect.Slot) bool { return users[s.Location] > 1 || s.Component > 0 })
		if !shares && v.Type.Base().Kind != reflect.Struct && len(v.Slots) > 0 {
			all = append(all, piece{v, v.Slots, ""})
			continue
		}
		for _, slot := range v.Slots {
			all = append(all, piece{v, []reflect.Slot{slot}, slot.Path})
		}
	}
	slices.SortStableFunc(all, func(a, b piece) int {
		return cmp.Or(cmp.Compare(a.slots[0].Location, b.slots[0].Location), cmp.Compare(a.slots[0].Component, b.slots[0].Component))
	})
	return all
}

func (b *builder) layOutInputs(buffer *vertexBuffer, inputs []reflect.Variable) {
	for _, p := range pieces(inputs) {
		if err := b.addPiece(buffer, p); err != nil {
			b.errorf(buffer.place(buffer.input(p.variable.Name)), "vertex input '%s' %v", p.variable.Name, err)
		}
	}
}

func (b *builder) addPiece(buffer *vertexBuffer, p piece) error {
	source := buffer.input(p.variable.Name)
	packed, _ := buffer.annotation(annotation.Format, source)
	first := p.slots[0]
	format, err := slotFormat(first, packed.Format)
	if err != nil {
		return err
	}
	scalar := &reflect.Type{Kind: format.Stored, Width: format.Width, Size: format.Width / 8}
	start := roundUp(buffer.layout.Size, scalar.Size)
	// Components are counted in 32 bits, and the attribute begins with the first.
	skipped := first.Component * 4 / max(scalar.Size, 4)
	if n := len(buffer.attributes) - 1; n >= 0 && buffer.attributes[n].Location == first.Location && fitsBefore(buffer.attributes[n].Format, format, skipped) {
		start, buffer.attributes = buffer.attributes[n].Offset, buffer.attributes[:n]
	}
	for i, slot := range p.slots {
		buffer.attributes = append(buffer.attributes, VertexAttribute{Location: slot.Location, Offset: start + i*format.Count*scalar.Size, Format: format})
	}

	declared := p.variable.Type
	if p.path != "" {
		declared = first.Type
	}
	stored := storedAs(declared, scalar, format.Count-skipped)
	f := &Field{
		Name:   cmp.Or(buffer.goName(source, p.variable.Name), fmt.Sprint("Location", first.Location)) + exported(p.path),
		Offset: start + skipped*scalar.Size, Doc: buffer.prose(source), member: lastStep(p.variable.Name) + p.path, at: buffer.place(source),
		Summary: buffer.summary(declared, first.Location, packed.Format),
	}
	// HLSL fills a matrix row by row, which no math type says of itself. Packed columns are no matrix either.
	flat := stored
	if buffer.isHLSL() || scalar.Width < 32 {
		flat = flattened(stored)
	}
	if f.Type, err = b.goType(site{Shader: buffer.Shader}, flat, stored.Size); err != nil {
		return err
	}
	buffer.fields = append(buffer.fields, f)
	buffer.layout.Members = append(buffer.layout.Members, reflect.Member{Name: f.member, Offset: f.Offset, Type: stored})
	buffer.layout.Size, buffer.align = f.Offset+stored.Size, max(buffer.align, scalar.Size)
	return nil
}

// fitsBefore reports whether a is the first components of b, of which there are count.
func fitsBefore(a, b vulkan.Format, count int) bool {
	return a.Count <= count && a.Width == b.Width && a.Stored == b.Stored && a.Read == b.Read
}

// slotFormat returns the format of a slot's attribute, which is packed if that is set.
func slotFormat(slot reflect.Slot, packed vulkan.Format) (vulkan.Format, error) {
	scalar, count := slot.Type, 1
	if scalar.Kind == reflect.Vector {
		scalar, count = scalar.Elem, scalar.Len
	}
	if packed.Name == "" {
		format, ok := vulkan.FormatOf(scalar, count+slot.Component*32/max(scalar.Width, 32))
		if !ok {
			return format, fmt.Errorf("is made of %v, for which Vulkan has no vertex format", slot.Type)
		}
		return format, nil
	}
	if packed.Read != scalar.Kind || (packed.Width == 64) != (scalar.Width == 64) || slot.Component > 0 {
		return packed, fmt.Errorf("is made of %v, which format %s cannot feed", slot.Type, packed.Name)
	}
	// VUID-VkGraphicsPipelineCreateInfo-pVertexInputState-09198: 64-bit inputs get no default components.
	if packed.Width == 64 && packed.Count < count {
		return packed, fmt.Errorf("is made of %v, which format %s cannot feed: a 64-bit format must have every component", slot.Type, packed.Name)
	}
	return packed, nil
}

// storedAs returns t, tightly packed, with count scalars in each of its slots.
func storedAs(t, scalar *reflect.Type, count int) *reflect.Type {
	switch {
	case t.Kind == reflect.Array:
		elem := storedAs(t.Elem, scalar, count)
		return &reflect.Type{Kind: reflect.Array, Elem: elem, Len: t.Len, Stride: elem.Size, Size: t.Len * elem.Size}
	case t.Kind == reflect.Matrix:
		return &reflect.Type{Kind: reflect.Matrix, Elem: scalar, Columns: t.Columns, Rows: count, Stride: count * scalar.Size, Size: t.Columns * count * scalar.Size}
	case count == 1:
		return scalar
	}
	return &reflect.Type{Kind: reflect.Vector, Elem: scalar, Len: count, Size: count * scalar.Size}
}

// flattened returns t with an array of scalars for a matrix.
func flattened(t *reflect.Type) *reflect.Type {
	switch t.Kind {
	case reflect.Array:
		flat := *t
		flat.Elem = flattened(t.Elem)
		return &flat
	case reflect.Matrix:
		return &reflect.Type{Kind: reflect.Array, Elem: t.Elem, Len: t.Columns * t.Rows, Stride: t.Elem.Size, Size: t.Size}
	}
	return t
}

func (buffer *vertexBuffer) summary(t *reflect.Type, location int, packed vulkan.Format) string {
	text := buffer.spell(t, false)
	if t.Base().Kind == reflect.Matrix && buffer.isHLSL() {
		text += " row by row"
	}
	if packed.Name != "" {
		text += " as " + packed.Name
	}
	return fmt.Sprintf("%s, location %d", text, location)
}
