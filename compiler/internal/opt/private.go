package opt

// This file makes locals of global variables.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// localizePrivates moves each private variable that only an entry point uses into it.
func (m *module) localizePrivates() {
	isPrivate := func(v *inst) bool {
		return v.Op == spirv.OpVariable && v.Operands[0] == uint32(spirv.StorageClassPrivate)
	}
	if !slices.ContainsFunc(m.Globals, isPrivate) {
		return
	}
	users, shared := map[*inst]*function{}, new(function)
	var chains []*inst
	for _, f := range m.Functions {
		f.Each(func(in *inst) {
			m.EachID(in, func(x *id) {
				v := m.Root(*x)
				if !isPrivate(v) {
					return
				}
				// Another instruction may care for the storage class.
				plain := in.Op == spirv.OpLoad || in.Op == spirv.OpStore || in.IsChain() || in.IsDebug() || m.IsResource(m.Pointee(v.Result))
				if user := users[v]; plain && (user == nil || user == f) {
					users[v] = f
				} else {
					users[v] = shared
				}
				if in.IsChain() {
					chains = append(chains, in)
				}
			})
		})
	}
	entries := m.entryFunctions()
	var moved []*inst
	m.Globals = slices.DeleteFunc(m.Globals, func(v *inst) bool {
		if f := users[v]; slices.Contains(entries, f) {
			v.Global, f.Locals, moved = false, append(f.Locals, v), append(moved, v)
		}
		return !v.Global
	})
	for _, v := range moved {
		v.Operands[0] = uint32(spirv.StorageClassFunction)
	}
	for _, pointer := range slices.Concat(moved, chains) {
		if m.Root(pointer.Result).IsLocal() {
			pointer.Type = m.PointerTo(m.Pointee(pointer.Result), spirv.StorageClassFunction)
		}
	}
}
