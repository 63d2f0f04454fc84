package validate

// This file answers questions about a module's ids, types and decorations.

import (
	"iter"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An inst is an instruction. The zero value stands for the definition of an id that has none.
// Without its type it is small enough for Go to keep in registers.
type inst struct {
	Op       spirv.Op
	Result   id
	Operands []uint32
}

// arg returns an operand, or 0 if there are fewer.
func (in inst) arg(i int) uint32 {
	if i < len(in.Operands) {
		return in.Operands[i]
	}
	return 0
}

// from returns the operands from i on.
func (in inst) from(i int) []uint32 { return in.Operands[min(i, len(in.Operands)):] }

func (in inst) eachOperand(visit func(spirv.OperandKind, []uint32)) {
	(&spirv.Instruction{Op: in.Op, Operands: in.Operands}).EachOperand(false, visit)
}

func (c *checker) instAt(at int32) inst {
	words := c.words[at:]
	op, words := spirv.Op(words[0]), words[:words[0]>>16]
	if i := c.traitsOf(op).resultAt; i != 0 {
		return inst{op, words[i], words[i+1:]}
	}
	return inst{op, 0, words[1:]}
}

func (c *checker) placeOf(x id) *place {
	if int(x) >= len(c.ids) {
		x = 0
	}
	return &c.ids[x]
}

func (c *checker) def(x id) inst {
	p := c.placeOf(x)
	return inst{p.op, p.result, c.words[p.at:][:p.count]}
}

// typeID returns the type of the result x, or 0.
func (c *checker) typeID(x id) id { return c.placeOf(x).typ }

func (c *checker) typeOf(x id) inst { return c.def(c.typeID(x)) }

// pointee returns the type that x points to.
func (c *checker) pointee(x id) inst {
	if t := c.typeOf(x); t.Op == spirv.OpTypePointer {
		return c.def(t.arg(1))
	}
	return inst{}
}

// classOf returns the storage class that x points into.
func (c *checker) classOf(x id) spirv.StorageClass { return spirv.StorageClass(c.typeOf(x).arg(0)) }

// root returns what a chain of accesses starts from.
func (c *checker) root(pointer id) inst {
	in := c.def(pointer)
	for in.Op == spirv.OpAccessChain && in.arg(0) < id(len(c.ids)) && c.ids[in.arg(0)].at < c.ids[in.Result].at {
		in = c.def(in.arg(0))
	}
	return in
}

func (in inst) isArray() bool { return in.Op == spirv.OpTypeArray || in.Op == spirv.OpTypeRuntimeArray }

func (in inst) isVector() bool {
	return in.Op == spirv.OpTypeVector || in.Op == spirv.OpTypeVectorIdEXT
}

func (in inst) isCooperativeMatrix() bool {
	return in.Op == spirv.OpTypeCooperativeMatrixKHR || in.Op == spirv.OpTypeCooperativeMatrixNV
}

// hasElements reports whether the type's first operand is the type of all its parts.
func (in inst) hasElements() bool {
	return in.isArray() || in.isVector() || in.Op == spirv.OpTypeMatrix || in.isCooperativeMatrix()
}

func (in inst) isOpaque() bool {
	switch in.Op {
	case spirv.OpTypeImage, spirv.OpTypeSampler, spirv.OpTypeSampledImage, spirv.OpTypeAccelerationStructureKHR, spirv.OpTypeRayQueryKHR,
		spirv.OpTypeHitObjectNV, spirv.OpTypeHitObjectEXT:
		return true
	}
	return false
}

// isMicroscaling reports whether the type is one of the floats of SPV_EXT_ocp_microscaling_types.
func (in inst) isMicroscaling() bool {
	encoding := spirv.FPEncoding(in.arg(1))
	return in.Op == spirv.OpTypeFloat && len(in.Operands) > 1 &&
		encoding != spirv.FPEncodingBFloat16KHR && encoding != spirv.FPEncodingFloat8E4M3EXT && encoding != spirv.FPEncodingFloat8E5M2EXT
}

func (c *checker) element(t inst) inst { return c.def(t.arg(0)) }

// base returns t without its array dimensions.
func (c *checker) base(t inst) inst {
	for t.isArray() {
		t = c.element(t)
	}
	return t
}

// scalar returns the type of the numbers in anything but a struct.
func (c *checker) scalar(t inst) inst {
	for t.hasElements() {
		t = c.element(t)
	}
	return t
}

// count returns the number of a type's parts, 1 for a scalar, and 0 if it is not known.
func (c *checker) count(t inst) uint32 {
	switch t.Op {
	case spirv.OpTypeVector, spirv.OpTypeMatrix:
		return t.arg(1)
	case spirv.OpTypeArray, spirv.OpTypeVectorIdEXT:
		n, _ := c.constant(t.arg(1))
		return n
	case spirv.OpTypeStruct:
		return uint32(len(t.Operands))
	case spirv.OpTypeBool, spirv.OpTypeInt, spirv.OpTypeFloat:
		return 1
	}
	return 0
}

// part returns the type of part i.
func (c *checker) part(t inst, i uint32) inst {
	switch {
	case t.Op == spirv.OpTypeStruct && i < c.count(t):
		return c.def(t.Operands[i])
	case t.hasElements():
		return c.element(t)
	}
	return inst{}
}

// constant returns the low word of a constant that cannot be specialized.
func (c *checker) constant(x id) (value uint32, ok bool) {
	in := c.def(x)
	if in.Op != spirv.OpConstant && in.Op != spirv.OpConstantNull {
		return 0, false
	}
	return in.arg(0), true
}

// differ reports whether two constants are known to.
func (c *checker) differ(x, y id) bool {
	a, knownA := c.constant(x)
	b, knownB := c.constant(y)
	return knownA && knownB && a != b
}

func (c *checker) isConstant(x id) bool {
	in := c.def(x)
	return c.typeID(in.Result) != 0 && int(c.ids[x].at) <= c.code && in.Op != spirv.OpVariable && in.Op != spirv.OpUndef && in.Op != spirv.OpExtInst
}

// holds reports whether t, or a type within it, passes a test. It does not follow pointers.
// The front ends limit how many members a type has in all.
func (c *checker) holds(t inst, test func(inst) bool) bool {
	if test(t) {
		return true
	}
	if t.Op == spirv.OpTypeStruct {
		for _, member := range t.Operands {
			if c.holds(c.def(member), test) {
				return true
			}
		}
	}
	return t.hasElements() && c.holds(c.element(t), test)
}

// whole stands for the target of a decoration that is not a member.
const whole = ^uint32(0)

// A decoration is one of an id, or of a member of it.
type decoration struct {
	member uint32
	kind   spirv.Decoration
	value  uint32 // its first operand, if it has one
}

func decorationOf(in inst) decoration {
	if in.Op == spirv.OpMemberDecorate {
		return decoration{in.arg(1), spirv.Decoration(in.arg(2)), in.arg(3)}
	}
	return decoration{whole, spirv.Decoration(in.arg(1)), in.arg(2)}
}

func (c *checker) decorations(x id) iter.Seq[decoration] {
	return func(yield func(decoration) bool) {
		for n := c.ids[x].notes; n != 0 && yield(c.notes[n].decoration); {
			n = c.notes[n].next
		}
	}
}

func (c *checker) lookUp(x id, member uint32, kind spirv.Decoration) (value uint32, ok bool) {
	if c.ids[x].kinds&kindBit(kind) == 0 {
		return 0, false
	}
	for d := range c.decorations(x) {
		if d.kind == kind && d.member == member {
			return d.value, true
		}
	}
	return 0, false
}

func (c *checker) has(x id, kind spirv.Decoration) bool {
	_, ok := c.lookUp(x, whole, kind)
	return ok
}

// anyMemberHas reports whether a member of the struct x has the decoration.
func (c *checker) anyMemberHas(x id, kind spirv.Decoration) bool {
	if c.ids[x].kinds&kindBit(kind) == 0 {
		return false
	}
	for d := range c.decorations(x) {
		if d.kind == kind && d.member != whole {
			return true
		}
	}
	return false
}

// mode returns the first operand of an execution mode.
func (c *checker) mode(wanted spirv.ExecutionMode) (value uint32, ok bool) {
	for _, at := range c.entries {
		if in := c.instAt(at); in.Op != spirv.OpEntryPoint && in.arg(1) == uint32(wanted) {
			return in.arg(2), true
		}
	}
	return 0, false
}

func (c *checker) hasMode(modes ...spirv.ExecutionMode) bool {
	for _, mode := range modes {
		if _, ok := c.mode(mode); ok {
			return true
		}
	}
	return false
}
