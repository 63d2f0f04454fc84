package legalize

import (
	"encoding/binary"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// learn indexes a global type or constant.
func (m *module) learn(in *inst) {
	switch in.Op {
	case spirv.OpTypeImage, spirv.OpTypeSampler, spirv.OpTypeSampledImage, spirv.OpTypeAccelerationStructureKHR, spirv.OpTypeRuntimeArray:
		m.handles[in.Result] = true
	case spirv.OpTypeArray:
		m.handles[in.Result] = m.handles[in.Operands[0]]
	case spirv.OpTypeStruct:
		m.handles[in.Result] = slices.ContainsFunc(in.Operands, func(t id) bool { return m.handles[t] })
	case spirv.OpTypeVoid, spirv.OpTypeBool, spirv.OpTypeInt, spirv.OpTypeVector, spirv.OpTypePointer, spirv.OpTypeFunction, spirv.OpUndef,
		spirv.OpConstant, spirv.OpConstantTrue, spirv.OpConstantFalse, spirv.OpConstantComposite, spirv.OpConstantNull:
		m.known[string(keyOf(nil, in.Op, in.Type, in.Operands))] = in.Result
	}
}

func keyOf(key []byte, op spirv.Op, t id, operands []uint32) []byte {
	key = binary.LittleEndian.AppendUint16(key, uint16(op))
	key = binary.LittleEndian.AppendUint32(key, t)
	for _, w := range operands {
		key = binary.LittleEndian.AppendUint32(key, w)
	}
	return key
}

// intern returns a type or a constant, and declares it if the module has none like it.
func (m *module) intern(op spirv.Op, t id, operands ...uint32) id {
	var buffer [32]byte
	if x, ok := m.known[string(keyOf(buffer[:0], op, t, operands))]; ok {
		return x
	}
	in := &inst{Instruction: spirv.Instruction{Op: op, Type: t, Result: m.newID(), Operands: slices.Clone(operands)}}
	m.defs[in.Result] = in
	m.addGlobal(in)
	return in.Result
}

func (m *module) pointerTo(t id, class spirv.StorageClass) id {
	return m.intern(spirv.OpTypePointer, 0, uint32(class), t)
}

func (m *module) boolType() id  { return m.intern(spirv.OpTypeBool, 0) }
func (m *module) undef(t id) id { return m.intern(spirv.OpUndef, t) }

func (m *module) boolean(value bool) id {
	if value {
		return m.intern(spirv.OpConstantTrue, m.boolType())
	}
	return m.intern(spirv.OpConstantFalse, m.boolType())
}

func (m *module) index(i uint32) id {
	return m.intern(spirv.OpConstant, m.intern(spirv.OpTypeInt, 0, 32, 1), i)
}

func (m *module) typeOf(x id) id { return m.def(x).Type }

// width returns the bits of a number type, or 0.
func (m *module) width(t id) uint32 {
	if def := m.def(t); def.Op == spirv.OpTypeInt || def.Op == spirv.OpTypeFloat {
		return def.Operands[0]
	}
	return 0
}

// notPointer is the storage class of a type that is no pointer.
const notPointer = ^spirv.StorageClass(0)

func (m *module) classOf(pointerType id) spirv.StorageClass {
	if def := m.def(pointerType); def.Op == spirv.OpTypePointer {
		return spirv.StorageClass(def.Operands[0])
	}
	return notPointer
}

// pointee returns the type that the value x points to, or 0.
func (m *module) pointee(x id) id {
	if def := m.def(m.typeOf(x)); def.Op == spirv.OpTypePointer {
		return def.Operands[1]
	}
	return 0
}

// isLogicalPointer reports whether t is a pointer that Vulkan lets nothing store or select.
func (m *module) isLogicalPointer(t id) bool {
	class := m.classOf(t)
	return class != notPointer && class != spirv.StorageClassPhysicalStorageBuffer
}

// length returns the number of elements or members of t, or 0 if that is not fixed.
func (m *module) length(t id) uint32 {
	switch def := m.def(t); def.Op {
	case spirv.OpTypeVector, spirv.OpTypeMatrix:
		return def.Operands[1]
	case spirv.OpTypeStruct:
		return uint32(len(def.Operands))
	case spirv.OpTypeArray:
		n, _ := m.scalar(def.Operands[1])
		return n
	}
	return 0
}

// elementType returns the type of element or member i of t, or 0.
func (m *module) elementType(t id, i uint32) id {
	switch def := m.def(t); def.Op {
	case spirv.OpTypeVector, spirv.OpTypeMatrix, spirv.OpTypeArray, spirv.OpTypeRuntimeArray:
		return def.Operands[0]
	case spirv.OpTypeStruct:
		if i < uint32(len(def.Operands)) {
			return def.Operands[i]
		}
	}
	return 0
}

// baseType returns t without the arrays around it.
func (m *module) baseType(t id) id {
	for def := m.def(t); def.Op == spirv.OpTypeArray || def.Op == spirv.OpTypeRuntimeArray; def = m.def(t) {
		t = def.Operands[0]
	}
	return t
}

// scalar returns the bits of a constant boolean or 32-bit number.
func (m *module) scalar(x id) (bits uint32, ok bool) {
	switch def := m.def(x); def.Op {
	case spirv.OpConstantTrue:
		return 1, true
	case spirv.OpConstantFalse:
		return 0, true
	case spirv.OpConstant:
		return def.Operands[0], m.width(def.Type) == 32
	case spirv.OpConstantNull:
		return 0, m.width(def.Type) == 32 || m.def(def.Type).Op == spirv.OpTypeBool
	}
	return 0, false
}

// isConstant reports whether x is a constant that no specialization changes.
func (m *module) isConstant(x id) bool {
	switch m.def(x).Op {
	case spirv.OpConstant, spirv.OpConstantTrue, spirv.OpConstantFalse, spirv.OpConstantComposite, spirv.OpConstantNull:
		return true
	}
	return false
}

// isFixed reports whether x is any kind of constant.
func (m *module) isFixed(x id) bool {
	def := m.def(x)
	return def.global && def.Op != spirv.OpUndef && def.Op != spirv.OpVariable
}

func (m *module) isUndef(x id) bool { return m.def(x).Op == spirv.OpUndef }

func isChain(in *inst) bool {
	return in.Op == spirv.OpAccessChain || in.Op == spirv.OpInBoundsAccessChain
}

// root returns what a pointer is an access chain into.
func (m *module) root(pointer id) *inst {
	def := m.def(pointer)
	for isChain(def) {
		def = m.def(def.Operands[0])
	}
	return def
}

// rootClass returns the storage class of the variable behind a pointer, whose own
// type may be out of date.
func (m *module) rootClass(pointer id) spirv.StorageClass { return m.classOf(m.root(pointer).Type) }

func isLocal(in *inst) bool { return in.Op == spirv.OpVariable && !in.global }

// decoration returns the operands of a decoration of x.
func (m *module) decoration(x id, d spirv.Decoration) (operands []uint32, ok bool) {
	for _, note := range m.notes[x] {
		if note.Op == spirv.OpDecorate && note.Operands[1] == uint32(d) {
			return note.Operands[2:], true
		}
	}
	return nil, false
}

func (m *module) decorated(x id, d spirv.Decoration) bool {
	_, ok := m.decoration(x, d)
	return ok
}

func (m *module) decorate(x id, d spirv.Decoration) {
	if !m.decorated(x, d) {
		m.notes[x] = append(m.notes[x], spirv.Instruction{Op: spirv.OpDecorate, Operands: []uint32{x, uint32(d)}})
	}
}

func (m *module) undecorate(x id, d spirv.Decoration) {
	if m.decorated(x, d) {
		m.notes[x] = slices.DeleteFunc(slices.Clone(m.notes[x]), func(note spirv.Instruction) bool {
			return note.Op == spirv.OpDecorate && note.Operands[1] == uint32(d)
		})
	}
}

func (m *module) name(x id) string {
	for _, note := range m.notes[x] {
		if note.Op == spirv.OpName {
			name, _ := spirv.DecodeString(note.Operands[1:])
			return name
		}
	}
	return ""
}
