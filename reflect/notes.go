package reflect

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A memberID names one member of a struct.
type memberID struct {
	id    spirv.ID
	index uint32
}

// number is the operand of a decoration that may be missing.
type number struct {
	value uint32
	set   bool
}

func (n number) or(fallback int) int {
	if n.set {
		return int(min(uint64(n.value), maxSize))
	}
	return fallback
}

// notes holds the decorations of an id or a member that reflection reads.
type notes struct {
	memberName, semantic string

	set, binding, attachment, specID  number
	location, component, index        number
	offset, arrayStride, matrixStride number

	access                          Access
	builtInKind                     spirv.BuiltIn
	rowMajor, block, bufferBlock    bool
	builtIn, workgroupSize          bool
	patch, perVertex, perTask       bool
	perPrimitive, perView           bool
	passthrough                     bool
	weightTexture, blockMatchTarget bool

	decorations [][]uint32 // as written, for decoration groups
}

// noNotes stands for the notes of whatever has none. It is never changed.
var noNotes notes

// notesOf returns the notes of id, to be read.
func (r *reader) notesOf(id spirv.ID) *notes { return cmp.Or(r.ids.at(id).notes, &noNotes) }

// noteOn returns the notes of id, to be added to.
func (r *reader) noteOn(id spirv.ID) *notes {
	d := r.ids.define(id)
	if d.notes == nil {
		d.notes = r.newNotes.add(notes{})
	}
	return d.notes
}

func (r *reader) noteOnMember(id spirv.ID, index uint32) *notes {
	n := r.members[memberID{id, index}]
	if n == nil {
		n = r.newNotes.add(notes{})
		r.members[memberID{id, index}] = n
	}
	return n
}

func (r *reader) annotate(in *spirv.Instruction) {
	switch args := in.Operands; in.Op {
	case spirv.OpName:
		r.ids.define(args[0]).name = args[1:]
	case spirv.OpMemberName:
		r.noteOnMember(args[0], args[1]).memberName, _ = spirv.DecodeString(args[2:])
	case spirv.OpDecorate, spirv.OpDecorateString:
		if spirv.Decoration(args[1]) == spirv.DecorationRelaxedPrecision {
			return // which may mark every result in the code
		}
		n := r.noteOn(args[0])
		n.decorate(args[1:])
		if len(n.decorations) < maxGroupDecorations {
			n.decorations = append(n.decorations, args[1:])
		}
	case spirv.OpMemberDecorate, spirv.OpMemberDecorateString:
		r.noteOnMember(args[0], args[1]).decorate(args[2:])
	case spirv.OpGroupDecorate:
		for _, id := range args[1:] {
			r.join(r.noteOn(id), r.notesOf(args[0]))
		}
	case spirv.OpGroupMemberDecorate:
		for i := 1; i+1 < len(args); i += 2 {
			r.join(r.noteOnMember(args[i], args[i+1]), r.notesOf(args[0]))
		}
	}
}

// maxGroupDecorations is more than the grammar has decorations to put in a group.
const maxGroupDecorations = 256

func (r *reader) join(n, group *notes) {
	for _, d := range group.decorations {
		if !r.spend(len(d), stepCost) {
			return
		}
		n.decorate(d)
	}
}

func (n *notes) decorate(words []uint32) {
	var arg number
	if len(words) > 1 {
		arg = number{words[1], true}
	}
	d := spirv.Decoration(words[0])
	if field := n.numberFor(d); field != nil {
		*field = arg
	}
	if field := n.flagFor(d); field != nil {
		*field = true
	}
	switch d {
	case spirv.DecorationBuiltIn:
		n.builtInKind = spirv.BuiltIn(arg.value)
		n.workgroupSize = n.builtInKind == spirv.BuiltInWorkgroupSize
	case spirv.DecorationUserSemantic:
		n.semantic, _ = spirv.DecodeString(words[1:])
	case spirv.DecorationNonWritable:
		n.access |= ReadOnly
	case spirv.DecorationNonReadable:
		n.access |= WriteOnly
	case spirv.DecorationCoherent:
		n.access |= Coherent
	case spirv.DecorationVolatile:
		n.access |= Volatile
	case spirv.DecorationRestrict:
		n.access |= Restrict
	}
}

func (n *notes) numberFor(d spirv.Decoration) *number {
	switch d {
	case spirv.DecorationDescriptorSet:
		return &n.set
	case spirv.DecorationBinding:
		return &n.binding
	case spirv.DecorationInputAttachmentIndex:
		return &n.attachment
	case spirv.DecorationSpecId:
		return &n.specID
	case spirv.DecorationLocation:
		return &n.location
	case spirv.DecorationComponent:
		return &n.component
	case spirv.DecorationIndex:
		return &n.index
	case spirv.DecorationOffset:
		return &n.offset
	case spirv.DecorationArrayStride:
		return &n.arrayStride
	case spirv.DecorationMatrixStride:
		return &n.matrixStride
	}
	return nil
}

func (n *notes) flagFor(d spirv.Decoration) *bool {
	switch d {
	case spirv.DecorationRowMajor:
		return &n.rowMajor
	case spirv.DecorationBlock:
		return &n.block
	case spirv.DecorationPerPrimitiveEXT:
		return &n.perPrimitive
	case spirv.DecorationPerViewNV:
		return &n.perView
	case spirv.DecorationPassthroughNV:
		return &n.passthrough
	case spirv.DecorationBufferBlock:
		return &n.bufferBlock
	case spirv.DecorationBuiltIn:
		return &n.builtIn
	case spirv.DecorationPatch:
		return &n.patch
	case spirv.DecorationPerVertexKHR:
		return &n.perVertex
	case spirv.DecorationPerTaskNV:
		return &n.perTask
	case spirv.DecorationWeightTextureQCOM:
		return &n.weightTexture
	case spirv.DecorationBlockMatchTextureQCOM:
		return &n.blockMatchTarget
	}
	return nil
}
