package spirv

// This file prints a module in the assembly syntax that spirv-as reads.

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Assembly returns m as the text that spirv-as assembles. Ids are named after
// their OpName or their type, as spirv-dis names them.
func (m *Module) Assembly() string {
	a := &assembler{names: map[ID]string{}, taken: map[string]int{}, definitions: map[ID]*Instruction{}}
	for i := range m.Instructions {
		a.learn(&m.Instructions[i])
	}
	fmt.Fprintf(a, "; SPIR-V\n; Version: %v\n; Generator: %#x\n; Bound: %d\n; Schema: 0\n", m.Version, m.Generator, m.Bound)
	for i := range m.Instructions {
		a.instruction(&m.Instructions[i])
	}
	return a.String()
}

type assembler struct {
	strings.Builder
	names       map[ID]string
	taken       map[string]int // how often a name was asked for
	definitions map[ID]*Instruction
}

func (a *assembler) learn(in *Instruction) {
	switch {
	case in.Op == OpName:
		name, _ := DecodeString(in.Operands[1:])
		a.give(in.Operands[0], cmp.Or(name, "_"))
	case in.Result != 0:
		a.definitions[in.Result] = in
		a.give(in.Result, a.describe(in))
	}
}

// maxName keeps the names of nested types, which hold those of their parts, short.
const maxName = 200

// give names an id that has no name yet.
func (a *assembler) give(id ID, name string) {
	if name == "" || len(name) > maxName || a.names[id] != "" {
		return
	}
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
	if name[0] <= '9' { // which could pass for another id's number
		name = "_" + name
	}
	for stem := name; a.taken[name] > 0; a.taken[stem]++ {
		name = stem + "_" + strconv.Itoa(a.taken[stem]-1)
	}
	a.names[id], a.taken[name] = name, 1
}

func (a *assembler) name(id ID) string {
	if name := a.names[id]; name != "" {
		return name
	}
	return strconv.FormatUint(uint64(id), 10)
}

// describe returns the name of a type or a scalar constant, or "".
func (a *assembler) describe(in *Instruction) string {
	args := in.Operands
	switch in.Op {
	case OpTypeVoid, OpTypeBool:
		return strings.ToLower(strings.TrimPrefix(in.Op.String(), "OpType"))
	case OpTypeInt:
		name := map[uint32]string{8: "char", 16: "short", 32: "int", 64: "long"}[args[0]]
		if args[1] == 0 {
			return "u" + name
		}
		return name
	case OpTypeFloat:
		if len(args) == 1 {
			return map[uint32]string{16: "half", 32: "float", 64: "double"}[args[0]]
		}
	case OpTypeVector:
		return fmt.Sprintf("v%d%s", args[1], a.name(args[0]))
	case OpTypeMatrix:
		return fmt.Sprintf("mat%d%s", args[1], a.name(args[0]))
	case OpTypeArray:
		return "_arr_" + a.name(args[0]) + "_" + a.name(args[1])
	case OpTypeRuntimeArray:
		return "_runtimearr_" + a.name(args[0])
	case OpTypePointer:
		return "_ptr_" + StorageClass(args[0]).String() + "_" + a.name(args[1])
	case OpTypeStruct:
		return "_struct_" + a.name(in.Result)
	case OpConstantTrue:
		return "true"
	case OpConstantFalse:
		return "false"
	case OpConstant:
		return a.name(in.Type) + "_" + strings.ReplaceAll(a.number(in.Type, args), "-", "n")
	}
	return ""
}

func (a *assembler) instruction(in *Instruction) {
	result := ""
	if in.Result != 0 {
		result = "%" + a.name(in.Result) + " = "
	}
	fmt.Fprintf(a, "%15s%v", result, in.Op)
	if in.Type != 0 {
		a.WriteString(" %" + a.name(in.Type))
	}
	numbers := in.Type // the type of the literals whose type is not the grammar's
	if in.Op == OpSwitch {
		numbers = a.definition(in.Operands[0]).Type
	}
	t := a.definition(numbers)
	in.EachOperand(t.Op == OpTypeInt && t.Operands[0] > 32, func(kind OperandKind, words []uint32) {
		a.WriteByte(' ')
		if kind == KindLiteralContextDependentNumber || in.Op == OpSwitch && !kind.IsID() {
			a.WriteString(a.number(numbers, words))
		} else {
			a.WriteString(a.operand(in, kind, words))
		}
	})
	a.WriteByte('\n')
}

func (a *assembler) definition(id ID) *Instruction { return cmp.Or(a.definitions[id], &Instruction{}) }

func (a *assembler) operand(in *Instruction, kind OperandKind, words []uint32) string {
	number := strconv.FormatUint(uint64(words[0]), 10)
	switch {
	case kind.IsID():
		return "%" + a.name(words[0])
	case kind == KindLiteralString:
		text, _ := DecodeString(words)
		return `"` + strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`) + `"`
	case kind == KindLiteralExtInstInteger:
		set, _ := DecodeString(a.definition(in.Operands[0]).Operands)
		return cmp.Or(extendedName(set, words[0]), number)
	case kind == KindLiteralSpecConstantOpInteger:
		return strings.TrimPrefix(Op(words[0]).String(), "Op")
	case kind == KindLiteralFloat:
		return floatText(uint64(words[0]), 32)
	case kind.entry().category == categoryLiteral:
		return number
	}
	return kind.nameOf(words[0])
}

// number spells a literal of the given type.
func (a *assembler) number(typ ID, words []uint32) string {
	bits := uint64(words[0])
	if len(words) > 1 {
		bits |= uint64(words[1]) << 32
	}
	switch t := a.definition(typ); {
	case t.Op == OpTypeInt && t.Operands[1] != 0:
		spare := 64 - min(t.Operands[0], 64)
		return strconv.FormatInt(int64(bits<<spare)>>spare, 10)
	case t.Op == OpTypeInt:
		return strconv.FormatUint(bits, 10)
	case t.Op == OpTypeFloat && len(t.Operands) == 1 && fractionBits(t.Operands[0]) != 0:
		return floatText(bits, t.Operands[0])
	}
	return fmt.Sprintf("!%#x", bits) // the syntax for a word as it is
}

// fractionBits returns the width of the fraction in IEEE 754's format of that width, or 0.
func fractionBits(width uint32) uint32 { return map[uint32]uint32{16: 10, 32: 23, 64: 52}[width] }

// floatText is decimal where that reads back exactly, and otherwise hexadecimal. The
// syntax writes infinities and NaNs with the exponent after the largest.
func floatText(bits uint64, width uint32) string {
	fractionWidth := fractionBits(width)
	top := uint64(1)<<(width-1-fractionWidth) - 1
	fraction, exponent := bits&(1<<fractionWidth-1), bits>>fractionWidth&top
	sign := strings.Repeat("-", int(bits>>(width-1)&1))
	switch {
	case exponent == 0 && fraction == 0:
		return sign + "0"
	case exponent == 0 || exponent == top || width == 16:
	case width == 32:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', 9, 32)
	default:
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', 17, 64)
	}
	power := int(exponent) - int(top/2)
	if exponent == 0 {
		for power++; fraction>>fractionWidth == 0; power-- {
			fraction <<= 1
		}
	}
	digits := strings.TrimRight(fmt.Sprintf(".%016x", fraction<<(64-fractionWidth)), "0")
	return fmt.Sprintf("%s0x1%sp%+d", sign, strings.TrimSuffix(digits, "."), power)
}
