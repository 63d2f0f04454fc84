package link

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Mapping says which locations and bindings to assign.
type Mapping struct {
	Locations bool // to inputs, outputs and loose uniforms that have none
	Bindings  bool // to the resources in use that have none
	Unused    bool // with Bindings, also to those not in use
	Shifts    []Shift

	// Registers classes resources as Direct3D's registers do: what is only
	// read is a texture, and what is written is a UAV.
	Registers bool
}

// A Shift moves the bindings of a class, in one set or (if Set is unset) in all.
type Shift struct {
	Class Class
	Base  int
	Set   types.Number
}

// A Class is a kind of resource whose bindings shift together.
type Class uint8

// The classes.
const (
	Sampler Class = iota
	Texture
	Image
	UniformBuffer
	StorageBuffer
	UAV
	CombinedSampler
	AccelerationStructure
	otherResource // has a binding, and no shift
	noResource
)

const maxBinding = 0xfffe

// Map assigns locations and bindings. It runs after Resolve.
func (s *Stage) Map(m *Mapping) {
	if !m.Locations && !m.Bindings && len(m.Shifts) == 0 {
		return
	}
	var uniforms []*ast.Var
	for _, v := range s.Globals {
		if v.Qual.Storage.IsUniformOrBuffer() && !v.Qual.Layout().Has(types.PushConstant|types.ShaderRecord) {
			uniforms = append(uniforms, v)
		}
	}
	// What the source placed comes first, so that the rest can go around it.
	slices.SortStableFunc(uniforms, func(a, b *ast.Var) int { return cmp.Compare(explicitness(b), explicitness(a)) })
	if m.Locations {
		s.locate(types.In)
		s.locate(types.Out)
		s.locateUniforms(uniforms)
	}
	s.assignBindings(uniforms, m)
}

func explicitness(v *ast.Var) int {
	n, layout := 0, v.Qual.Layout()
	if layout.Binding.IsSet() {
		n += 2
	}
	if layout.Set.IsSet() {
		n++
	}
	return n
}

func (s *Stage) assignBindings(uniforms []*ast.Var, m *Mapping) {
	var uses map[*ast.Var]use
	unbound := func(v *ast.Var) bool { return !v.Qual.Layout().Binding.IsSet() }
	if m.Bindings && !m.Unused && slices.ContainsFunc(uniforms, unbound) {
		uses = s.resourceUses()
		// What glslang takes for unused comes last, so that the rest get its numbers.
		lateness := func(v *ast.Var) use {
			if unbound(v) && uses[v] == fromInitializer {
				return fromInitializer
			}
			return fromEntry
		}
		slices.SortStableFunc(uniforms, func(a, b *ast.Var) int { return cmp.Compare(lateness(a), lateness(b)) })
	}
	sets := map[int]*slots{}
	for _, v := range uniforms {
		layout, class := *v.Qual.Layout(), m.classOf(v)
		set, count := layout.Set.Int(), 1
		if s.Target.Client == ast.OpenGL && v.Type.IsSized() {
			count = v.Type.Elements()
		}
		if sets[set] == nil {
			sets[set] = &slots{}
		}
		wanted := m.Bindings && unbound(v) && (m.Unused || uses[v] != 0)
		if class != noResource && (layout.Binding.IsSet() || wanted) {
			binding := m.base(class, set) + layout.Binding.Int()
			if wanted {
				binding, v.AutoBound = sets[set].free(binding, count), true
			}
			if binding > maxBinding {
				s.diags.Errorf(v.Pos, "'%s' would get binding %d: the limit is %d", nameOf(v), binding, maxBinding)
			}
			sets[set].take(binding, count)
			layout.Binding = types.Some(binding)
		}
		if layout.Set = types.Some(set); layout != *v.Qual.Layout() {
			*v.Qual.EditLayout() = layout
		}
	}
}

func (m *Mapping) base(class Class, set int) int {
	base, forSet := 0, false
	for _, s := range m.Shifts {
		if s.Class == class && (s.Set == types.Some(set) || !s.Set.IsSet() && !forSet) {
			base, forSet = s.Base, s.Set.IsSet()
		}
	}
	return base
}

var samplerClasses = [...]Class{
	types.Combined: CombinedSampler, types.Texture: Texture, types.Image: Image,
	types.SamplerState: Sampler, types.SubpassInput: Texture, types.Attachment: noResource,
}

func (m *Mapping) classOf(v *ast.Var) Class {
	class := noResource
	switch t := v.Type; {
	case t.Kind == types.Sampler:
		class = samplerClasses[t.Sampler.Class]
	case t.Kind == types.AccelerationStructure:
		class = AccelerationStructure
	case v.Qual.Storage == types.Buffer:
		class = StorageBuffer
	case t.Kind == types.Block:
		class = UniformBuffer
	case t.ContainsKind(types.Sampler):
		class = CombinedSampler
	case t.Base().Shape == types.Tensor, t.Kind == types.SpirvType:
		class = otherResource
	}
	switch {
	case !m.Registers || class != Image && class != StorageBuffer:
		return class
	case v.Qual.Has(types.NonWritable):
		return Texture
	}
	return UAV
}

// slots is a set of taken numbers, as sorted runs that do not touch.
type slots struct{ runs []run }

type run struct{ start, end int }

// after returns the index of the first run that ends after n.
func (s *slots) after(n int) int {
	i, _ := slices.BinarySearchFunc(s.runs, n+1, func(r run, n int) int { return cmp.Compare(r.end, n) })
	return i
}

// free returns the first number from start on that has count free numbers.
func (s *slots) free(start, count int) int {
	for _, r := range s.runs[s.after(start):] {
		if start+count <= r.start {
			break
		}
		start = r.end
	}
	return start
}

func (s *slots) take(start, count int) {
	joined := run{start, start + count}
	i := s.after(start - 1)
	j := i
	for ; j < len(s.runs) && s.runs[j].start <= joined.end; j++ {
		joined = run{min(joined.start, s.runs[j].start), max(joined.end, s.runs[j].end)}
	}
	s.runs = slices.Replace(s.runs, i, j, joined)
}
