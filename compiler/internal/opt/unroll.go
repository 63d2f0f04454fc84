package opt

// This file unrolls the loops that have one way out, and whose iterations can be counted.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// These bound the iterations of one loop, and the depth of a nest whose bounds depend on each other.
const (
	maxIterations = 1024
	maxNestRounds = 8
)

// unrollHinted unrolls the loops that ask for it. The others keep their hints for the driver, and
// so do the loops around them: copies of a loop cost much and gain nothing.
func (m *module) unrollHinted(f *function) {
	for range maxNestRounds {
		var headers []*block
		stays := make([]bool, len(f.Blocks))
		for i, b := range slices.Backward(f.Blocks) {
			switch {
			case !b.IsLoop() && (!b.Reached || m.Targets(b) != nil): // a return is a way out too
			case b.IsLoop() && !stays[i] && spirv.LoopControl(b.MergeInst().Operands[2])&spirv.LoopControlUnroll != 0 && m.courseOf(b) != nil && m.isCounted(f, b):
				headers = append(headers, b)
			case b.Loop != nil:
				stays[b.Loop.Index] = true
			}
		}
		if slices.Reverse(headers); !m.unroll(f, headers) {
			return
		}
		m.simplify(f)
	}
}

// A course is how a loop runs.
type course struct {
	header, exit, latch *block
	stay                id  // where the exit leads while the loop goes on
	repeats             int // how often it does
}

// unroll unrolls those of the loops that it can, and reports whether there were any. It leaves f to be analyzed.
func (m *module) unroll(f *function, headers []*block) bool {
	if len(headers) == 0 {
		return false
	}
	courses := map[*block]*course{}
	sizes := make([]int, len(f.Blocks)) // of each block, and for a header also of the copies of its loop
	for i, b := range f.Blocks {
		sizes[i] = b.Size()
	}
	for _, header := range slices.Backward(headers) { // the inner loops first
		size := 0
		for _, n := range sizes[header.Index:header.Merge.Index] {
			size += n
		}
		if c := m.courseOf(header); c != nil && m.count(c, min(maxIterations, m.budget/size)) && m.spend(c.repeats*size) {
			courses[header] = c
			sizes[header.Index] += c.repeats * size
		}
	}
	if len(courses) > 0 {
		f.Blocks = m.unrolled(f.Blocks, courses)
	}
	return len(courses) > 0
}

// courseOf returns nil for a loop with a break or a continue.
func (m *module) courseOf(header *block) *course {
	if len(header.Preds) != 2 || len(header.Merge.Preds) != 1 {
		return nil
	}
	c := &course{header: header, exit: header.Merge.Preds[0], latch: header.Preds[1]}
	next, branch := m.Block(header.Continue()), c.exit.Terminator()
	if c.exit.Construct != header || c.exit.Merge != nil || branch.Op != spirv.OpBranchConditional ||
		!m.fallsInto(header, next) && !slices.Equal(next.Preds, []*block{c.exit}) {
		return nil
	}
	if c.stay = branch.Operands[1]; c.stay == header.Merge.Label {
		c.stay = branch.Operands[2]
	}
	return c
}

// count runs the part of a loop that works on constants, to see how often it repeats.
func (m *module) count(c *course, limit int) (ok bool) {
	phis, branch := c.header.Phis, c.exit.Terminator()
	values, known := make([]id, len(phis)), map[id]id{}
	for i, phi := range phis {
		values[i] = m.Incoming(phi, c.header.Preds[0])
	}
	for ; c.repeats <= limit; c.repeats++ {
		clear(known)
		for i, phi := range phis {
			known[phi.Result] = values[i]
		}
		condition, ok := m.Scalar(m.evaluate(branch.Operands[0], known))
		if !ok || branch.Operands[2-condition] != c.stay {
			return ok
		}
		for i, phi := range phis {
			if m.IsConstant(values[i]) {
				values[i] = m.evaluate(m.Incoming(phi, c.latch), known)
			}
		}
	}
	return false
}

// evaluate returns the constant that x is, given the known ones, or something that is no constant.
func (m *module) evaluate(x id, known map[id]id) id {
	def := m.Def(x)
	if value, ok := known[def.Result]; ok {
		return value
	}
	if def.Global || def.Op == spirv.OpLoad || len(known) > maxTrace || m.conductOf(def) != pure {
		return def.Result
	}
	known[def.Result] = 0
	with := *def
	with.Operands = slices.Clone(def.Operands)
	m.EachID(&with, func(operand *id) { *operand = m.evaluate(*operand, known) })
	known[def.Result] = m.computeInst(def, with.Operands)
	return known[def.Result]
}

func (m *module) unrolled(blocks []*block, courses map[*block]*course) (result []*block) {
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		if c := courses[b]; c != nil {
			end := i + b.Merge.Index - b.Index
			result = append(result, m.repeat(c, slices.Concat(blocks[i:i+1], m.unrolled(blocks[i+1:end], courses)))...)
			i = end - 1
		} else {
			result = append(result, b)
		}
	}
	return result
}

// repeat returns a copy of a loop for each time that it repeats. The loop's own blocks
// follow as far as its exit, so that the code after it finds the values that it names.
func (m *module) repeat(c *course, loop []*block) (blocks []*block) {
	header, from := c.header, c.header.Preds[0]
	phis, values := header.Phis, make([]id, len(header.Phis))
	for i, phi := range phis {
		values[i] = m.Incoming(phi, from)
	}
	header.Phis = nil
	m.Jump(header, m.Targets(header)[0])
	m.Jump(c.exit, c.stay)
	next, latch := header.Label, slices.Index(loop, c.latch)
	for range c.repeats {
		m.nameAnew(loop)
		for i, phi := range phis {
			m.names.set(phi.Result, values[i])
		}
		copies := m.copyBlocks(loop)
		for i, phi := range phis {
			values[i] = m.rename(m.Incoming(phi, c.latch))
		}
		m.names.forget(0)
		m.redirect([]*block{from}, next, copies[0].Label)
		from, next, blocks = copies[latch], copies[0].Label, append(blocks, copies...)
	}
	m.redirect([]*block{from}, next, header.Label)
	for i, phi := range phis {
		m.Replace(phi.Result, values[i])
	}
	m.Jump(c.exit, header.Merge.Label)
	return append(blocks, loop[:slices.Index(loop, c.exit)+1]...)
}
