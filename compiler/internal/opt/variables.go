package opt

// This file finds how a function uses its variables, for the passes that remove them.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// access says how a function uses one of its variables.
type access struct {
	escapes   bool // it is an operand of something other than a plain load, a plain store or a chain
	indexed   bool // an access chain leads into it
	varying   bool // and the first index of one is not a constant in range
	tangled   bool // or any index of one is not, unless the variable is a vector
	lent      bool // or one is an operand of something other than a plain load or store
	partStore bool // something is stored through a chain
	copied    bool // the whole of it is loaded, or stored from other than a constant

	declaration *inst // in the debug information
}

// removeVariables splits f's variables as far as they go, and promotes them.
func (m *module) removeVariables(f *function) (again bool) {
	if len(f.Locals) == 0 {
		return false
	}
	accesses := m.accesses(f)
	for m.referToGlobals(f, accesses) || m.split(f, accesses) {
		accesses = m.accesses(f)
	}
	// A promoted value may be the index, or the global, that another variable waits for.
	return m.promote(f, accesses) && len(f.Locals) > 0
}

// accesses returns the access to each of f's variables, whose Index it sets.
func (m *module) accesses(f *function) []access {
	m.FindUses(f, func(def *inst) bool {
		return def.Op == spirv.OpVariable || def.IsChain() && m.Def(def.Operands[0]).IsLocal()
	})
	accesses := make([]access, len(f.Locals))
	for i, v := range f.Locals {
		a := &accesses[i]
		v.Index, a.escapes = int32(i), !m.canBeValue(m.Pointee(v.Result)) || m.Decorated(v.Result, spirv.DecorationVolatile)
		for user, operand := range m.Uses(v) {
			switch {
			case user.Op == ir.OpDebugDeclare:
				a.declaration = user
			case user.IsDebug():
			case user.IsChain() && len(user.Operands) > 1:
				m.noteChain(a, user)
			case isPlainAccess(user, operand):
				a.copied = a.copied || user.Op == spirv.OpLoad || !m.Def(user.Operands[1]).Global
			default:
				a.escapes = true
			}
		}
	}
	return accesses
}

// isPlainAccess reports whether operand is the pointer of a load or a store that is not volatile.
func isPlainAccess(in *inst, operand *id) bool {
	return operand == &in.Operands[0] && (in.Op == spirv.OpLoad && !isOrdered(in.Operands[1:]) || in.Op == spirv.OpStore && !isOrdered(in.Operands[2:]))
}

func (m *module) noteChain(a *access, chain *inst) {
	a.indexed = true
	whole := m.Pointee(chain.Operands[0])
	t := whole
	for level, index := range chain.Operands[1:] {
		i, ok := m.Scalar(index)
		if !ok || i >= m.Length(t) {
			a.varying, a.tangled = a.varying || level == 0, a.tangled || m.Def(whole).Op != spirv.OpTypeVector
			break
		}
		t = m.ElementType(t, i)
	}
	for user, operand := range m.Uses(chain) {
		plain := isPlainAccess(user, operand)
		a.lent, a.partStore = a.lent || !plain, a.partStore || user.Op == spirv.OpStore || user.IsChain() && m.optimizing()
	}
}

// canBeValue reports whether what a variable of type t holds may be an operand of a phi.
// Legalization goes further, and traces resources that way.
func (m *module) canBeValue(t id) bool {
	if m.IsResource(t) {
		return !m.optimizing()
	}
	switch m.Def(m.BaseType(t)).Op {
	case spirv.OpTypeBool, spirv.OpTypeInt, spirv.OpTypeFloat, spirv.OpTypeVector, spirv.OpTypeMatrix, spirv.OpTypeStruct, spirv.OpTypePointer,
		spirv.OpTypeCooperativeMatrixKHR, spirv.OpTypeCooperativeMatrixNV, spirv.OpTypeTensorLayoutNV, spirv.OpTypeTensorViewNV, spirv.OpTypeVectorIdEXT:
		return true
	}
	return false
}

// stored returns the initializer of v and the values that are stored to the whole of it.
func (m *module) stored(v *inst) []id {
	values := append([]id(nil), v.Operands[1:]...)
	for user := range m.Uses(v) {
		if user.Op == spirv.OpStore {
			values = append(values, user.Operands[1])
		}
	}
	return values
}
