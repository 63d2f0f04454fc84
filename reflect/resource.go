package reflect

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// usage maps each global variable that code names to the bytes of it that it names.
type usage map[*variable]Range

func (u usage) merge(other usage) {
	for v, bytes := range other {
		u[v] = u[v].union(bytes)
	}
}

func (u usage) has(v *variable) bool {
	_, ok := u[v]
	return ok
}

// A function is what one names directly, as stretches of workspace.uses and workspace.calls.
type function struct {
	firstUse, uses   int
	firstCall, calls int
}

// A use is the bytes of a global variable that one function names.
type use struct {
	*variable
	bytes Range
}

func (r *reader) scanCode(f *function, in *spirv.Instruction) {
	switch in.Op {
	case spirv.OpSwitch:
		return // its case values would pass for ids
	case spirv.OpFunctionCall:
		r.ids.define(in.Operands[0]) // so that its absence shows
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain:
		if v := r.ids.at(in.Operands[0]).variable; v != nil && len(in.Operands) > 1 {
			if v.def.holdsBuiltIn {
				r.noteMembers(v, in.Operands[1:])
				r.use(f, v, v.bytes)
				return
			}
			r.noteIndexes(v, in.Operands[1:])
			if c := r.ids.at(in.Operands[1]).constant; c != nil && c.bits < uint64(len(v.def.Members)) {
				r.use(f, v, v.def.Members[c.bits].bytes())
				return
			}
		}
	}
	isGlobal := func(word uint32) bool { return r.ids.at(word).variable != nil }
	if !callsThrough(in.Op) && !slices.ContainsFunc(in.Operands, isGlobal) {
		return // as most instructions do, and without a look at the grammar
	}
	in.EachOperand(false, func(kind spirv.OperandKind, words []uint32) {
		if !kind.IsID() {
			return
		}
		if v := r.ids.at(words[0]).variable; v != nil {
			r.noteMembers(v, nil)
			r.use(f, v, v.bytes)
		} else if callsThrough(in.Op) {
			r.calls = append(r.calls, words[0])
			f.calls++
		}
	})
}

// callsThrough reports whether an operand of op may be a function that it runs.
func callsThrough(op spirv.Op) bool {
	switch op {
	case spirv.OpFunctionCall, spirv.OpCooperativeMatrixPerElementOpNV, spirv.OpCooperativeMatrixReduceNV, spirv.OpCooperativeMatrixLoadTensorNV:
		return true
	}
	return false
}

func (r *reader) use(f *function, v *variable, bytes Range) {
	if v.lastUse <= f.firstUse {
		r.uses = append(r.uses, use{variable: v})
		v.lastUse = len(r.uses)
		f.uses++
	}
	u := &r.uses[v.lastUse-1]
	u.bytes = u.bytes.union(bytes)
}

func (m Member) bytes() Range { return Range{m.Offset, m.Type.Size} }

func declaredRange(block *Type) Range {
	var all Range
	for _, m := range block.Members {
		all = all.union(m.bytes())
	}
	return all
}

// usageFrom returns what a function and those that it calls use.
func (r *reader) usageFrom(root spirv.ID) usage {
	used, seen := usage{}, map[*function]bool{}
	for work := []spirv.ID{root}; len(work) > 0 && r.spend(1, stepCost); work = work[1:] {
		if f := r.ids.at(work[0]).function; f != nil && !seen[f] {
			seen[f] = true
			r.spend(f.uses, 4*stepCost)
			for _, u := range r.uses[f.firstUse:][:f.uses] {
				used[u.variable] = used[u.variable].union(u.bytes)
			}
			work = append(work, r.calls[f.firstCall:][:f.calls]...)
		}
	}
	return used
}

// resources returns those in used, and those that no entry point uses.
func (r *reader) resources(used, usedByAny usage) Resources {
	var res Resources
	costs := r.tally()
	for _, v := range r.globals {
		if !r.spend(1, 1) || !v.isInterface() || v.isInputOrOutput() || !used.has(v) && usedByAny.has(v) {
			continue
		}
		costs.variable(v)
		switch v.storage {
		case spirv.StorageClassPushConstant:
			res.PushConstants = append(res.PushConstants, v.block(used))
		case spirv.StorageClassShaderRecordBufferKHR:
			res.ShaderRecords = append(res.ShaderRecords, v.block(used))
		default:
			res.Bindings = append(res.Bindings, Binding{
				Name: v.name, Set: v.set.or(0), Binding: v.binding.or(-1),
				Descriptor: r.descriptor(v), Count: descriptorCount(v.def.Type), Type: v.def.Type,
				Access: v.access | sharedAccess(v.def.Base()), InputAttachment: v.attachment.or(0), Used: used.has(v), indexed: v.indexed,
			})
		}
	}
	slices.SortStableFunc(res.Bindings, func(a, b Binding) int {
		return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Binding, b.Binding))
	})
	return res
}

func (v *variable) block(used usage) Block {
	return Block{v.name, v.def.Type, wholeWords(v.bytes), wholeWords(used[v]), used.has(v)}
}

func wholeWords(r Range) Range {
	offset := r.Offset &^ 3
	return Range{offset, roundUp(r.End(), 4) - offset}
}

// sharedAccess returns the qualifiers that all members of a block have.
func sharedAccess(block *Type) Access {
	if len(block.Members) == 0 {
		return 0
	}
	access := ^Access(0)
	for _, m := range block.Members {
		access &= m.Access
	}
	return access
}

func descriptorCount(t *Type) int {
	count := uint64(1)
	for ; t.Kind == Array; t = t.Elem {
		count = min(count*uint64(t.Len), maxSize)
	}
	return int(count)
}

func (r *reader) descriptor(v *variable) DescriptorType {
	t := v.def.Base()
	switch {
	case t.Kind == Struct && v.storage == spirv.StorageClassStorageBuffer:
		return StorageBuffer
	case t.Kind == Struct && v.storage == spirv.StorageClassUniform:
		if r.defs[t].bufferBlock {
			return StorageBuffer
		}
		return UniformBuffer
	case t.Kind == Image && v.weightTexture:
		return SampleWeightImage
	case t.Kind == Image && v.blockMatchTarget:
		return BlockMatchImage
	case t.Kind == Image:
		return t.Image.descriptor()
	case t.Kind == Opaque && t.Name == "sampler":
		return Sampler
	case t.Kind == Opaque && t.Name == "accelerationStructureKHR":
		return AccelerationStructure
	case t.Kind == Opaque && t.Name == "tensorARM":
		return Tensor
	}
	return NoDescriptor
}

func (im *ImageInfo) descriptor() DescriptorType {
	switch {
	case im.Dim == spirv.DimSubpassData:
		return InputAttachment
	case im.Dim == spirv.DimBuffer && im.Storage:
		return StorageTexelBuffer
	case im.Dim == spirv.DimBuffer:
		return UniformTexelBuffer
	case im.Combined:
		return CombinedImageSampler
	case im.Storage:
		return StorageImage
	}
	return SampledImage
}
