package opt

// This file shares the variables through which constant arrays are indexed.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// shareTables gives an initializer to each variable that only ever holds one constant, in
// place of its stores, and keeps one variable for each constant.
func (m *module) shareTables(f *function) {
	if len(f.Locals) == 0 {
		return
	}
	accesses, tables := m.accesses(f), map[id]id{}
	f.Locals = slices.DeleteFunc(f.Locals, func(v *inst) bool {
		a, values := accesses[v.Index], slices.Compact(m.stored(v))
		if a.escapes || a.lent || a.partStore || len(values) != 1 || !m.IsConstant(values[0]) {
			return false
		}
		for user := range m.Uses(v) {
			if user.Op == spirv.OpStore {
				user.Op = spirv.OpNop
			}
		}
		if table, ok := tables[values[0]]; ok {
			m.Replace(v.Result, table)
			return true
		}
		tables[values[0]], v.Operands = v.Result, append(v.Operands[:1:1], values[0])
		return false
	})
	if len(tables) > 0 {
		m.rewrite(f, func(_ *rewriter, _ *block, in *inst) bool { return in.Op != spirv.OpNop })
		m.shareValues(f)
	}
}
