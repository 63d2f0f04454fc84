package spirv

// This file holds an instruction to the grammar.

import (
	"fmt"
	"iter"
)

// Name returns the name of an enumerant of this kind, or its number if it has none.
func (k OperandKind) Name(value uint32) string { return k.nameOf(value) }

// Enumerants yields the enumerant that a word of this kind is, or each bit of a mask.
// It yields nothing for an id or a literal.
func (k OperandKind) Enumerants(word uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		switch k.entry().category {
		case categoryValueEnum:
			yield(word)
		case categoryBitEnum:
			for ; word != 0 && yield(word&-word); word &= word - 1 {
			}
		}
	}
}

// Check reports whether in has fewer or more words than the grammar gives it. An
// instruction passes if its opcode or one of its enumerants is newer than the grammar.
func (in *Instruction) Check() error {
	if !in.Op.Known() || in.Op == OpSwitch {
		return nil
	}
	w, known := operandWalker{rest: in.Operands}, true
	w.list(in.Op.entry().operands, func(kind OperandKind, words []uint32) {
		for value := range kind.Enumerants(words[0]) {
			known = known && kind.enumerant(value).name != ""
		}
	})
	switch {
	case known && w.lacks:
		return fmt.Errorf("%v has too few operands", in.Op)
	case known && len(w.rest) > 0:
		return fmt.Errorf("%v has too many operands", in.Op)
	}
	return nil
}
