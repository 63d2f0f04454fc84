package reflect

// This file keeps an entry point's execution modes and built-ins, for the checks between stages.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// mode returns the operands of an execution mode, and whether e has it.
func (e *EntryPoint) mode(mode spirv.ExecutionMode) (operands []uint32, ok bool) {
	for _, m := range e.modes {
		if spirv.ExecutionMode(m[0]) == mode {
			return m[1:], true
		}
	}
	return nil, false
}

func (e *EntryPoint) hasMode(mode spirv.ExecutionMode) bool {
	_, ok := e.mode(mode)
	return ok
}

// firstMode returns the first of some modes that e has, or 0.
func (e *EntryPoint) firstMode(modes ...spirv.ExecutionMode) spirv.ExecutionMode {
	if i := slices.IndexFunc(modes, e.hasMode); i >= 0 {
		return modes[i]
	}
	return 0
}

// tessellationMode is firstMode for either tessellation stage, since each may give the modes.
func (p *Pipeline) tessellationMode(modes ...spirv.ExecutionMode) spirv.ExecutionMode {
	for _, s := range p.Shaders {
		if mode := s.Entry.firstMode(modes...); mode != 0 && s.Entry.Stage&tessStages != 0 {
			return mode
		}
	}
	return 0
}

// A builtIn is a built-in variable, or a member of a block of them.
type builtIn struct {
	kind           spirv.BuiltIn
	class          spirv.StorageClass
	t              *Type
	declared, used bool
	inBlock        bool
}

func (e *EntryPoint) builtIn(kind spirv.BuiltIn, class spirv.StorageClass) builtIn {
	for _, b := range e.builtIns {
		if b.kind == kind && b.class == class {
			return b
		}
	}
	return builtIn{}
}

func (r *reader) addBuiltIns(e *EntryPoint, v *variable, used bool) {
	if v.builtIn {
		e.builtIns = append(e.builtIns, builtIn{v.builtInKind, v.storage, v.def.Type, true, used, false})
		return
	}
	if v.def.invalid != nil {
		return
	}
	block := r.defs[v.def.Base()]
	r.spend(len(block.members), itemCost)
	for i, n := range block.members {
		if n.builtIn {
			e.builtIns = append(e.builtIns, builtIn{n.builtInKind, v.storage, block.Members[i].Type, true, used && v.named&(1<<i) != 0, true})
		}
	}
}

// noteMembers records which members of a block of built-ins an access chain can reach.
func (r *reader) noteMembers(v *variable, indexes []spirv.ID) {
	if v.def.Kind == Array && len(indexes) > 0 {
		indexes = indexes[1:]
	}
	if len(indexes) > 0 && r.ids.at(indexes[0]).constant != nil {
		v.named |= 1 << r.ids.at(indexes[0]).constant.bits
	} else {
		v.named = ^uint64(0)
	}
}
