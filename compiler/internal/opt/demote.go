package opt

// This file passes values through variables, which lets a pass change the edges
// of a function without a thought for phis. Promotion makes values of them again.

import "github.com/go-shadergen/shadergen/compiler/spirv"

// demotePhis turns the phis of b into variables, and returns those.
func (m *module) demotePhis(f *function, b *block) (variables []id) {
	for _, phi := range b.Phis {
		v := m.NewLocal(f, phi.Type, phi.Origin)
		for i := 0; i < len(phi.Operands); i += 2 {
			m.Block(phi.Operands[i+1]).Append(m.Store(v, phi.Operands[i]))
		}
		m.Become(phi, spirv.OpLoad, v)
		variables = append(variables, v)
	}
	b.Prepend(b.Phis...)
	b.Phis = nil
	return variables
}

// An escape is a use of a value outside the loop that defines it.
type escape struct {
	operand *id
	in      *block
}

// findEscapes returns the escapes from the loop, if any, that loopOf gives for each block.
func (m *module) findEscapes(f *function, loopOf func(*block) *block) (escapes []escape) {
	m.FindUses(f, func(*inst) bool { return true })
	for _, b := range f.Blocks {
		loop := loopOf(b)
		if loop == nil {
			continue
		}
		b.Each(func(def *inst) {
			for user, operand := range m.Uses(def) {
				at := user.Block
				for i := 0; user.Op == spirv.OpPhi && i < len(user.Operands); i += 2 {
					if operand == &user.Operands[i] {
						at = m.Block(user.Operands[i+1])
					}
				}
				if !loop.Contains(at) {
					escapes = append(escapes, escape{operand, at})
				}
			}
		})
	}
	return escapes
}

// demoteEscapes stores each value where it is made, and loads it where it is used.
func (m *module) demoteEscapes(f *function, escapes []escape) {
	variables, loads := map[id]id{}, map[*block][]*inst{}
	for _, e := range escapes {
		def := m.Def(*e.operand)
		if variables[def.Result] == 0 {
			variables[def.Result] = m.NewLocal(f, def.Type, def.Origin)
			def.Block.Append(m.Store(variables[def.Result], def.Result))
		}
		load := m.NewInst(spirv.OpLoad, def.Type, variables[def.Result])
		*e.operand, loads[e.in] = load.Result, append(loads[e.in], load)
	}
	for _, b := range f.Blocks {
		b.Prepend(loads[b]...)
	}
}
