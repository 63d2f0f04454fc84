package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/annotation"
	"github.com/go-shadergen/shadergen/reflect"
)

// maxSets bounds the table of sets, which has an entry for each unused number too.
const maxSets = 1024

// A Binding is one entry of a descriptor set layout.
type Binding struct {
	reflect.LayoutBinding
	Unbounded bool
	Flags     int // VkDescriptorBindingFlags

	at      place
	members []*Member
	holds   []string // for each member, a key that equal declarations share
	label   string   // the first one's type in the shader
}

// A resource is a variable or a push constant block, as one stage declares it.
type resource struct {
	Stage
	name    string
	t       *reflect.Type           // without the arrays of descriptors
	sources []*compiler.Declaration // where its comments may stand; first the variable
}

func (s Stage) resource(name string, t *reflect.Type) resource {
	r := resource{s, name, t, append(make([]*compiler.Declaration, 0, 2), s.variable(name, t.Name))}
	if t.Kind == reflect.Struct && (!s.isHLSL() || name == "") { // in HLSL, buffers of one element type share the first one's block
		r.sources = append(r.sources, s.structFacts(t).Declaration)
	}
	return r
}

// names returns the Go names that suit the resource, best first. GLSL's blocks
// go by their own names, and all else by the variable's.
func (r resource) names(fallback string) []string {
	source := r.sources[0]
	variable, block := r.goName(source, r.name), ""
	if r.t.Kind == reflect.Struct {
		block = r.goName(r.structFacts(r.t).Declaration, r.t.Name)
	}
	best := cmp.Or(block, variable, fallback)
	if renamed, _ := r.annotation(annotation.Name, source); renamed.Name != "" || r.isHLSL() {
		best = cmp.Or(variable, best)
	}
	return []string{best, cmp.Or(variable, best), stageName(r.Entry.Stage) + best}
}

// resources returns those of each binding.
func (p *Pipeline) resources() [][]resource {
	all := make([][]resource, len(p.merged.Bindings))
	for i, merged := range p.merged.Bindings {
		for _, v := range merged.Variables {
			all[i] = append(all[i], p.Stages[v.Shader].resource(v.Name, v.Type.Base()))
		}
	}
	return all
}

func (b *builder) addBindings(p *Pipeline) {
	all := p.resources()
	b.readSetMarks(p, all)
	for i, merged := range p.merged.Bindings {
		resources := all[i]
		if first := resources[0]; merged.Set >= maxSets {
			b.errorf(first.place(first.sources[0]), "set %d is past the limit of %d sets", merged.Set, maxSets)
			continue
		}
		b.checkRegisters(merged, resources)
		named := p.marks[merged.Set] != nil
		binding := b.annotated(merged, resources, named)
		for len(p.Sets) <= binding.Set {
			p.Sets = append(p.Sets, nil)
		}
		index := BindingIndex{binding.Set, len(p.Sets[binding.Set])}
		if merged.IsHeap() && (b.ModernHLSL || merged.Descriptor == reflect.Mutable) {
			b.addHeap(p, &binding, index, resources)
			resources = nil
		}
		for _, r := range distinct(withoutPairedSamplers(resources)) {
			names := r.names("Set" + strconv.Itoa(binding.Set) + "Binding" + strconv.Itoa(binding.Binding))
			m := &Member{Value: index, Summary: binding.summary(), Type: b.bindingType(binding, r, names[0])}
			if r.t.Kind != reflect.Struct { // a block's comments go to its type
				m.Doc = r.prose(r.sources...)
			}
			p.add(m, append(names, names[0]+"Binding")...)
			binding.hold(m, r)
			if named && m.Type.Name == "ShaderBinding" {
				b.errorf(binding.at, "a named set cannot hold a %v; move it to a set of the pipeline's own", binding.Descriptor)
			}
		}
		p.Sets[binding.Set] = append(p.Sets[binding.Set], binding)
	}
}

func (binding Binding) summary() string {
	text := "set " + strconv.Itoa(binding.Set) + ", binding " + strconv.Itoa(binding.Binding) + ", " + binding.Descriptor.String()
	switch {
	case binding.Count == 0:
		return text + ", unbounded"
	case binding.Count > 1:
		return fmt.Sprintf("%s, array of %d", text, binding.Count)
	}
	return text
}

func (binding *Binding) hold(m *Member, r resource) {
	label := lastStep(r.t.String())
	key := m.Type.Name + label
	if len(m.Type.Args) > 0 {
		key = m.Type.Args[0].key()
	}
	binding.members, binding.holds, binding.label = append(binding.members, m), append(binding.holds, digest(key)), cmp.Or(binding.label, label)
}

// withoutPairedSamplers drops a sampler that shares its binding with an image, as
// in HLSL: one descriptor serves both.
func withoutPairedSamplers(resources []resource) []resource {
	if len(resources) < 2 {
		return resources
	}
	images := slices.DeleteFunc(slices.Clone(resources), func(r resource) bool { return r.t.Kind != reflect.Image })
	if len(images) > 0 {
		return images
	}
	return resources
}

// distinct merges the declarations that stages make of one thing. Where a stage
// declares only part of a block, the whole stands for it.
func distinct(resources []resource) []resource {
	var kept []resource
	for _, r := range resources {
		if slices.ContainsFunc(kept, func(k resource) bool { return k.covers(r) }) {
			continue
		}
		kept = append(slices.DeleteFunc(kept, r.covers), r)
	}
	return kept
}

func (r resource) covers(other resource) bool {
	if r.t.Kind != reflect.Struct {
		return r.name == other.name && (r.name != "" || r.Entry != other.Entry)
	}
	return r.t.Name == other.t.Name && r.Entry != other.Entry && hasAll(r.t, other.t, map[[2]*reflect.Type]bool{})
}

// hasAll reports whether whole has every member of part, at any depth. The
// pipeline's checks have shown that members at one offset are alike.
func hasAll(whole, part *reflect.Type, done map[[2]*reflect.Type]bool) bool {
	if len(part.Members) == 0 || done[[2]*reflect.Type{whole, part}] {
		return true
	}
	done[[2]*reflect.Type{whole, part}] = true
	members := map[int]*reflect.Type{}
	for _, m := range whole.Members {
		members[m.Offset] = m.Type
	}
	return !slices.ContainsFunc(part.Members, func(m reflect.Member) bool {
		ours := members[m.Offset]
		return ours == nil || ours.Size < m.Type.Size || !hasAll(ours.Base(), m.Type.Base(), done)
	})
}

func (b *builder) bindingType(binding Binding, r resource, name string) *Type {
	switch binding.Descriptor {
	case reflect.UniformBuffer, reflect.UniformBufferDynamic:
		return b.bufferType(r, uniformBlock, name)
	case reflect.StorageBuffer, reflect.StorageBufferDynamic:
		return b.bufferType(r, storageBlock, name)
	case reflect.CombinedImageSampler:
		return generic("ShaderTexture")
	case reflect.SampledImage, reflect.StorageImage, reflect.InputAttachment:
		return generic("ShaderImage")
	case reflect.Sampler:
		return generic("ShaderSampler")
	case reflect.UniformTexelBuffer, reflect.StorageTexelBuffer:
		return generic("ShaderTexelBuffer")
	case reflect.AccelerationStructure:
		return generic("ShaderAccelerationStructure")
	}
	return generic("ShaderBinding")
}

func (b *builder) bufferType(r resource, role role, name string) *Type {
	if r.t.Kind != reflect.Struct {
		return generic("ShaderBinding")
	}
	d := b.blockType(r.Shader, r.t, role, name)
	if d.Tail != nil {
		return generic("ShaderArrayBuffer", d.Type, d.Tail)
	}
	return generic("ShaderBuffer", d.Type)
}

func (b *builder) addPushConstants(p *Pipeline) {
	p.PushRanges = mergeOverlaps(p.merged.PushRanges)
	var resources []resource
	ranges := map[*reflect.Type]reflect.Range{}
	for _, s := range p.Stages {
		blocks := s.Entry.PushConstants
		if len(blocks) == 0 {
			continue
		}
		// An entry point has one block: that which it uses, or else the first.
		block := blocks[max(slices.IndexFunc(blocks, func(b reflect.Block) bool { return b.Used }), 0)]
		if block.Range.Size > 0 {
			resources = append(resources, s.resource(block.Name, block.Type))
			ranges[block.Type] = block.Range
		}
	}
	for _, r := range distinct(resources) {
		span := ranges[r.t]
		holder := slices.IndexFunc(p.PushRanges, func(h reflect.PushRange) bool { return h.Stages&r.Entry.Stage != 0 })
		names := r.names("PushConstants")
		p.add(&Member{
			Type:    generic("ShaderPushConstants", b.blockType(r.Shader, r.t, pushBlock, names[0]).Type),
			Value:   reflect.PushRange{Stages: p.PushRanges[holder].Stages, Range: span},
			Summary: fmt.Sprintf("push constants, bytes %d to %d", span.Offset, span.End()),
		}, append(names, names[0]+"Push")...)
	}
}

// mergeOverlaps joins ranges that overlap. Vulkan wants an update to name every
// stage whose range it touches, and each of those ranges to hold all of it; so
// only then can each block be pushed in one call.
func mergeOverlaps(sorted []reflect.PushRange) []reflect.PushRange {
	var merged []reflect.PushRange
	for _, r := range sorted {
		if n := len(merged) - 1; n >= 0 && r.Offset < merged[n].End() {
			merged[n].Stages |= r.Stages
			merged[n].Size = max(merged[n].End(), r.End()) - merged[n].Offset
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}
