package ir

// This file declares types and constants, and answers questions about them.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (m *Module) addGlobal(in *Inst) {
	in.Global, m.Globals = true, append(m.Globals, in)
	switch s := &m.slots[in.Result]; in.Op {
	case spirv.OpTypeImage, spirv.OpTypeSampler, spirv.OpTypeSampledImage, spirv.OpTypeAccelerationStructureKHR, spirv.OpTypeRuntimeArray:
		s.handle = true
	case spirv.OpTypeArray:
		s.handle = m.IsResource(in.Operands[0])
	case spirv.OpTypeStruct:
		s.handle = slices.ContainsFunc(in.Operands, m.IsResource)
	case spirv.OpTypeVoid, spirv.OpTypeBool, spirv.OpTypeInt, spirv.OpTypeVector, spirv.OpTypePointer, spirv.OpTypeFunction, spirv.OpUndef,
		spirv.OpConstant, spirv.OpConstantTrue, spirv.OpConstantFalse, spirv.OpConstantComposite, spirv.OpConstantNull:
		m.learn(in)
	}
}

// find returns the place in the table of a type or a constant, or the free one where it belongs.
func (m *Module) find(op spirv.Op, t ID, operands []uint32) **Inst {
	for at := Hash(op, t, operands...); ; at++ {
		place := &m.known[int(at)&(len(m.known)-1)]
		if in := *place; in == nil || in.Op == op && in.Type == t && slices.Equal(in.Operands, operands) {
			return place
		}
	}
}

// Hash mixes the words of an instruction.
func Hash(op spirv.Op, t ID, operands ...uint32) uint32 {
	const golden = 0x9e3779b1
	h := (uint32(op)<<16 ^ t) * golden
	for _, w := range operands {
		h = (h ^ h>>15 ^ w) * golden
	}
	h = (h ^ h>>16) * golden
	return h >> 8
}

func (m *Module) learn(in *Inst) {
	if m.filled++; 2*m.filled > len(m.known) {
		old := m.known
		m.known = make([]*Inst, 4*len(old))
		for _, known := range old {
			if known != nil {
				*m.find(known.Op, known.Type, known.Operands) = known
			}
		}
	}
	*m.find(in.Op, in.Type, in.Operands) = in
}

// Intern returns a type or a constant, and declares it if the module has none like it.
// Arrays and structs are always new, since decorations tell them apart.
func (m *Module) Intern(op spirv.Op, t ID, operands ...uint32) ID {
	if known := *m.find(op, t, operands); known != nil {
		return known.Result
	}
	in := m.NewInst(op, 0, operands...)
	in.Type, in.Result = t, m.NewID()
	m.slots[in.Result].def = in
	m.addGlobal(in)
	return in.Result
}

// PointerTo returns the type of a pointer to t.
func (m *Module) PointerTo(t ID, class spirv.StorageClass) ID {
	return m.Intern(spirv.OpTypePointer, 0, uint32(class), t)
}

// BoolType returns the type bool.
func (m *Module) BoolType() ID { return m.Intern(spirv.OpTypeBool, 0) }

// Undef returns the undefined value of type t.
func (m *Module) Undef(t ID) ID { return m.Intern(spirv.OpUndef, t) }

// Boolean returns a constant.
func (m *Module) Boolean(value bool) ID {
	if value {
		return m.Intern(spirv.OpConstantTrue, m.BoolType())
	}
	return m.Intern(spirv.OpConstantFalse, m.BoolType())
}

// Index returns a signed constant of 32 bits.
func (m *Module) Index(i uint32) ID {
	return m.Intern(spirv.OpConstant, m.Intern(spirv.OpTypeInt, 0, 32, 1), i)
}

// Unsigned returns an unsigned constant of 32 bits.
func (m *Module) Unsigned(i uint32) ID {
	return m.Intern(spirv.OpConstant, m.Intern(spirv.OpTypeInt, 0, 32, 0), i)
}

// TypeOf returns the type of the value x.
func (m *Module) TypeOf(x ID) ID { return m.Def(x).Type }

// IsHandle reports whether the type t is or holds a resource, or a runtime array.
func (m *Module) IsHandle(t ID) bool { return m.slots[t].handle }

// IsResource reports whether t is a handle or a logical pointer, which no variable may hold in the end.
func (m *Module) IsResource(t ID) bool { return m.IsHandle(t) || m.IsLogicalPointer(t) }

// Width returns the bits of a number type, or 0.
func (m *Module) Width(t ID) uint32 {
	if def := m.Def(t); def.Op == spirv.OpTypeInt || def.Op == spirv.OpTypeFloat {
		return def.Operands[0]
	}
	return 0
}

// NotPointer is the storage class of a type that is no pointer.
const NotPointer = ^spirv.StorageClass(0)

// ClassOf returns the storage class of a pointer type.
func (m *Module) ClassOf(pointerType ID) spirv.StorageClass {
	if def := m.Def(pointerType); def.Op == spirv.OpTypePointer || def.Op == spirv.OpTypeUntypedPointerKHR {
		return spirv.StorageClass(def.Operands[0])
	}
	return NotPointer
}

// Pointee returns the type that the value x points to, or 0.
func (m *Module) Pointee(x ID) ID {
	if def := m.Def(m.TypeOf(x)); def.Op == spirv.OpTypePointer {
		return def.Operands[1]
	}
	return 0
}

// IsLogicalPointer reports whether t is a pointer that Vulkan lets nothing store or select.
func (m *Module) IsLogicalPointer(t ID) bool {
	class := m.ClassOf(t)
	return class != NotPointer && class != spirv.StorageClassPhysicalStorageBuffer
}

// Length returns the number of elements or members of t, or 0 if that is not fixed.
func (m *Module) Length(t ID) uint32 {
	switch def := m.Def(t); def.Op {
	case spirv.OpTypeVector, spirv.OpTypeMatrix:
		return def.Operands[1]
	case spirv.OpTypeStruct:
		return uint32(len(def.Operands))
	case spirv.OpTypeArray:
		if n, ok := m.Scalar(def.Operands[1]); ok {
			return n
		}
	}
	return 0
}

// ElementType returns the type of element or member i of t, or 0.
func (m *Module) ElementType(t ID, i uint32) ID {
	switch def := m.Def(t); def.Op {
	case spirv.OpTypeVector, spirv.OpTypeMatrix, spirv.OpTypeArray, spirv.OpTypeRuntimeArray:
		return def.Operands[0]
	case spirv.OpTypeStruct:
		if i < uint32(len(def.Operands)) {
			return def.Operands[i]
		}
	}
	return 0
}

// BaseType returns t without the arrays around it.
func (m *Module) BaseType(t ID) ID {
	for def := m.Def(t); def.Op == spirv.OpTypeArray || def.Op == spirv.OpTypeRuntimeArray; def = m.Def(t) {
		t = def.Operands[0]
	}
	return t
}

// ComponentType returns the type of a vector's components, and any other type as it is.
func (m *Module) ComponentType(t ID) ID {
	if def := m.Def(t); def.Op == spirv.OpTypeVector {
		return def.Operands[0]
	}
	return t
}

// Scalar returns the bits of a constant boolean or 32-bit number.
func (m *Module) Scalar(x ID) (bits uint32, ok bool) {
	switch def := m.Def(x); def.Op {
	case spirv.OpConstantTrue:
		return 1, true
	case spirv.OpConstantFalse:
		return 0, true
	case spirv.OpConstant:
		return def.Operands[0], m.Width(def.Type) == 32
	case spirv.OpConstantNull:
		return 0, m.Width(def.Type) == 32 || m.Def(def.Type).Op == spirv.OpTypeBool
	}
	return 0, false
}

// IsConstant reports whether x is a constant that no specialization changes.
func (m *Module) IsConstant(x ID) bool {
	switch m.Def(x).Op {
	case spirv.OpConstant, spirv.OpConstantTrue, spirv.OpConstantFalse, spirv.OpConstantComposite, spirv.OpConstantNull:
		return true
	}
	return false
}

// IsFixed reports whether x is any kind of constant.
func (m *Module) IsFixed(x ID) bool {
	def := m.Def(x)
	return def.Global && def.Op != spirv.OpUndef && !def.IsVariable()
}

// IsUndef reports whether x is an undefined value.
func (m *Module) IsUndef(x ID) bool { return m.Def(x).Op == spirv.OpUndef }

// IsChain reports whether in is an access chain.
func (in *Inst) IsChain() bool {
	return in.Op == spirv.OpAccessChain || in.Op == spirv.OpInBoundsAccessChain
}

// IsVariable reports whether in declares a variable, with a type or without.
func (in *Inst) IsVariable() bool {
	return in.Op == spirv.OpVariable || in.Op == spirv.OpUntypedVariableKHR
}

// IsLocal reports whether in declares a variable of a function.
func (in *Inst) IsLocal() bool { return in.Op == spirv.OpVariable && !in.Global }

// Root returns what a pointer is an access chain into.
func (m *Module) Root(pointer ID) *Inst {
	def := m.Def(pointer)
	for def.IsChain() {
		def = m.Def(def.Operands[0])
	}
	return def
}

// RootClass returns the storage class of the variable behind a pointer, whose own
// type may be out of date.
func (m *Module) RootClass(pointer ID) spirv.StorageClass { return m.ClassOf(m.Root(pointer).Type) }
