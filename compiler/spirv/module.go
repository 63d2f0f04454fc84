package spirv

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// ID names the result of an instruction. No instruction has the ID 0.
// It is an alias, since operands hold ids and literals side by side.
type ID = uint32

// MaxBound is the specification's limit on a module's id bound.
const MaxBound = 4194303

const headerWords = 5

// Module is a SPIR-V module as a list of instructions.
type Module struct {
	Version      Version
	Generator    uint32 // the tool's number in the high half, its version in the low
	Bound        ID     // greater than every id
	Instructions []Instruction
}

// Instruction is one instruction of a module.
type Instruction struct {
	Op       Op
	Type     ID       // the result type, or 0
	Result   ID       // the id defined, or 0
	Operands []uint32 // the words that follow Type and Result
}

// Words returns the words of a .spv file of either byte order.
func Words(data []byte) ([]uint32, error) {
	var order binary.ByteOrder = binary.LittleEndian
	switch {
	case len(data) >= 4 && binary.BigEndian.Uint32(data) == Magic:
		order = binary.BigEndian
	case len(data) < 4 || order.Uint32(data) != Magic:
		return nil, errNotSPIRV
	}
	if len(data)%4 != 0 {
		return nil, fmt.Errorf("SPIR-V module is damaged: its %d bytes are not a whole number of words", len(data))
	}
	words := make([]uint32, len(data)/4)
	_, err := binary.Decode(data, order, words)
	return words, err
}

var errNotSPIRV = errors.New("not a SPIR-V module: it does not start with the magic number 0x07230203")

// Parse splits words into instructions, whose operands are slices of words.
//
// It checks the framing alone: that each instruction is complete, and that each
// result and result type lies below the bound. Instructions that the grammar does
// not hold are kept, with all their words as operands.
func Parse(words []uint32) (*Module, error) {
	instructions := make([]Instruction, 0, len(words)/4)
	m, err := Scan(words, func(in *Instruction) { instructions = append(instructions, *in) })
	if err != nil {
		return nil, err
	}
	m.Instructions = instructions
	return m, nil
}

// Scan is [Parse] for a caller that keeps few instructions. It calls visit with
// each in turn, and returns a module without them. The next call overwrites in,
// but not the words of its operands.
func Scan(words []uint32, visit func(in *Instruction)) (*Module, error) {
	if len(words) > 0 && words[0] == bits.ReverseBytes32(Magic) {
		words = slices.Clone(words)
		for i, w := range words {
			words[i] = bits.ReverseBytes32(w)
		}
	}
	switch {
	case len(words) == 0 || words[0] != Magic:
		return nil, errNotSPIRV
	case len(words) < headerWords:
		return nil, errors.New("SPIR-V module is cut short in its header")
	case words[3] > MaxBound:
		return nil, fmt.Errorf("SPIR-V module is damaged: its id bound %d is over the limit of %d", words[3], MaxBound)
	}
	m := &Module{Version: Version(words[1]), Generator: words[2], Bound: words[3]}
	var in Instruction
	for at := headerWords; at < len(words); at += int(words[at] >> 16) {
		if err := in.parse(words[at:], m.Bound); err != nil {
			return nil, fmt.Errorf("SPIR-V module is damaged at word %d: %w", at, err)
		}
		visit(&in)
	}
	return m, nil
}

func (in *Instruction) parse(words []uint32, bound ID) error {
	in.Op, in.Type, in.Result = Op(words[0]), 0, 0
	size := int(words[0] >> 16)
	if size > len(words) {
		return fmt.Errorf("the module is cut short inside %v", in.Op)
	}
	grammar := in.Op.entry()
	if size <= len(grammar.operands) && size < grammar.minWords() {
		return fmt.Errorf("%v has %d words and needs at least %d", in.Op, size, grammar.minWords())
	}
	in.Operands = words[1:size:size]
	if grammar.hasType() {
		in.Type, in.Operands = in.Operands[0], in.Operands[1:]
		if in.Type == 0 || in.Type >= bound {
			return fmt.Errorf("%v has type %%%d, outside the id bound %d", in.Op, in.Type, bound)
		}
	}
	if grammar.hasResult() {
		in.Result, in.Operands = in.Operands[0], in.Operands[1:]
		if in.Result == 0 || in.Result >= bound {
			return fmt.Errorf("%v defines %%%d, outside the id bound %d", in.Op, in.Result, bound)
		}
	}
	return nil
}

func (e *entry) minWords() int {
	n := 1
	for _, o := range e.operands {
		if o.count == one {
			n++
		}
	}
	return n
}

// Words returns the binary form of m.
func (m *Module) Words() []uint32 {
	size := headerWords
	for i := range m.Instructions {
		size += 3 + len(m.Instructions[i].Operands)
	}
	words := append(make([]uint32, 0, size), Magic, uint32(m.Version), m.Generator, m.Bound, 0)
	for i := range m.Instructions {
		words = m.Instructions[i].Append(words)
	}
	return words
}

// Append appends the binary form of in to words.
func (in *Instruction) Append(words []uint32) []uint32 {
	start := len(words)
	words = append(words, 0)
	if in.Type != 0 {
		words = append(words, in.Type)
	}
	if in.Result != 0 {
		words = append(words, in.Result)
	}
	words = append(words, in.Operands...)
	words[start] = uint32(len(words)-start)<<16 | uint32(in.Op)
	return words
}

// AppendString appends s to words as a literal string.
func AppendString(words []uint32, s string) []uint32 {
	for ; len(s) >= 4; s = s[4:] {
		words = append(words, uint32(s[0])|uint32(s[1])<<8|uint32(s[2])<<16|uint32(s[3])<<24)
	}
	var w uint32            // the rest, and the zero that ends the string
	if n := len(s); n > 0 { // the first, the middle and the last byte are all that there are
		w = uint32(s[0]) | uint32(s[n/2])<<(n/2*8&31) | uint32(s[n-1])<<((n-1)*8&31)
	}
	return append(words, w)
}

// DecodeString returns the literal string at the start of words, and the words after it.
func DecodeString(words []uint32) (s string, rest []uint32) {
	text := make([]byte, 0, 64)
	for i, w := range words {
		for range 4 {
			if byte(w) == 0 {
				return string(text), words[i+1:]
			}
			text, w = append(text, byte(w)), w>>8
		}
	}
	return string(text), nil
}
