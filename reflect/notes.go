package reflect

import "github.com/go-shadergen/shadergen/compiler/spirv"

// target is an id, or one member of a struct.
type target struct {
	id     spirv.ID
	member int
}

// whole stands for the id itself in a target.
const whole = -1

// number is the operand of a decoration that may be missing.
type number struct {
	value int
	set   bool
}

func (n number) or(fallback int) int {
	if n.set {
		return n.value
	}
	return fallback
}

// notes holds a target's name and the decorations that reflection reads.
type notes struct {
	name, semantic string

	set, binding, attachment, specID  number
	location, component, index        number
	offset, arrayStride, matrixStride number

	access                          Access
	rowMajor, bufferBlock           bool
	builtIn, workgroupSize          bool
	patch, perVertex, perTask       bool
	weightTexture, blockMatchTarget bool

	decorations [][]uint32 // as written, for decoration groups
}

func (r *reader) notesOf(id spirv.ID, member int) *notes {
	n := r.notes[target{id, member}]
	if n == nil {
		n = new(notes)
		r.notes[target{id, member}] = n
	}
	return n
}

func (r *reader) annotate(in *spirv.Instruction) {
	switch args := in.Operands; in.Op {
	case spirv.OpName:
		r.notesOf(args[0], whole).name, _ = spirv.DecodeString(args[1:])
	case spirv.OpMemberName:
		r.notesOf(args[0], int(args[1])).name, _ = spirv.DecodeString(args[2:])
	case spirv.OpDecorate, spirv.OpDecorateString:
		n := r.notesOf(args[0], whole)
		n.decorate(args[1:])
		if len(n.decorations) < maxGroupDecorations {
			n.decorations = append(n.decorations, args[1:])
		}
	case spirv.OpMemberDecorate, spirv.OpMemberDecorateString:
		r.notesOf(args[0], int(args[1])).decorate(args[2:])
	case spirv.OpGroupDecorate:
		for _, id := range args[1:] {
			r.notesOf(id, whole).join(r.notesOf(args[0], whole))
		}
	case spirv.OpGroupMemberDecorate:
		for i := 1; i+1 < len(args); i += 2 {
			r.notesOf(args[i], int(args[i+1])).join(r.notesOf(args[0], whole))
		}
	}
}

// maxGroupDecorations is more than the grammar has decorations to put in a group.
const maxGroupDecorations = 256

func (n *notes) join(group *notes) {
	for _, d := range group.decorations {
		n.decorate(d)
	}
}

func (n *notes) decorate(words []uint32) {
	var arg number
	if len(words) > 1 {
		arg = number{int(min(uint64(words[1]), maxSize)), true}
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
		n.workgroupSize = arg.value == int(spirv.BuiltInWorkgroupSize)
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
