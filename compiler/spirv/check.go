package spirv

// This file holds an instruction to the grammar.

import (
	"errors"
	"fmt"
	"slices"
)

// Name returns the name of an enumerant of this kind, or its number if it has none.
func (k OperandKind) Name(value uint32) string { return k.nameOf(value) }

// AppendEnumerants appends the enumerant that a word of this kind is, or each
// bit of a mask. It appends nothing for an id or a literal.
func (k OperandKind) AppendEnumerants(list []uint32, word uint32) []uint32 {
	switch k.entry().category {
	case categoryValueEnum:
		list = append(list, word)
	case categoryBitEnum:
		for ; word != 0; word &= word - 1 {
			list = append(list, word&-word)
		}
	}
	return list
}

// ErrUnknown is wrapped by the error for an opcode or an enumerant that the grammar does not hold.
var ErrUnknown = errors.New("SPIR-V has no such number")

// Check reports whether in has fewer or more words than the grammar gives it, or a number that the grammar lacks.
func (in *Instruction) Check() (err error) {
	if !in.Op.Known() {
		return fmt.Errorf("the opcode %d: %w", in.Op, ErrUnknown)
	}
	w := operandWalker{rest: in.Operands}
	w.list(in.Op.entry().operands, func(kind OperandKind, words []uint32) {
		for _, value := range kind.AppendEnumerants(make([]uint32, 0, 4), words[0]) {
			if kind.enumerant(value).name == "" {
				err = fmt.Errorf("the %v %d: %w", kind, int32(value), ErrUnknown)
			}
		}
	})
	switch {
	case err != nil, in.Op == OpSwitch: // whose cases may be wide
		return err
	case w.lacks:
		return fmt.Errorf("%v has too few operands", in.Op)
	case len(w.rest) > 0:
		return fmt.Errorf("%v has too many operands", in.Op)
	}
	return nil
}

// KnownExtension reports whether some part of the grammar comes from the extension of that name.
func KnownExtension(name string) bool {
	names := func(e entry) bool { return slices.Contains(e.requires.Extensions, name) }
	return slices.ContainsFunc(opTable[:], names) ||
		slices.ContainsFunc(kindTable[:], func(k kindEntry) bool { return slices.ContainsFunc(k.enumerants, names) })
}
