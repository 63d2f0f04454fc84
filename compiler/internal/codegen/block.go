package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A body is the code of the function being translated.
type body struct {
	signature *signature
	pos       source.Pos
	locals    []uint32
	code      []uint32
	blocks    []block
	order     []int32 // of the blocks in the module

	breakTo, continueTo id

	// With Options.DebugInfo.
	prologue []uint32 // follows the locals
	scope    *debugScope
	stated   statedPlace
}

// A block is a range of a body's code, without its label.
type block struct {
	label            id
	start, exit, end int32 // exit is where the terminator starts
	merge, next      id    // of the construct that it heads; next is the continue target

	reached, placed, held bool
	header                id // the loop, if the block is an unreachable continue target
}

func (b *body) current() *block { return &b.blocks[len(b.blocks)-1] }
func (b *body) label() id       { return b.current().label }

// begin starts a function, in the buffers of b.
func (g *generator) begin(b *body, s *signature) {
	*b = body{signature: s, locals: b.locals[:0], code: b.code[:0], blocks: b.blocks[:0], order: b.order[:0]}
	g.fn, g.indices = b, g.indices[:0]
	g.startBlock(s.label)
	if g.info != nil {
		g.describeFunction()
	}
}

func (g *generator) newLabel() id { return g.newID(spirv.OpLabel, 0) }

func (g *generator) startBlock(label id) {
	g.ids[label].at = uint32(len(g.fn.blocks))
	g.fn.blocks = append(g.fn.blocks, block{label: label, start: int32(len(g.fn.code))})
	g.lines.line = 0
}

func (g *generator) blockOf(label id) *block { return &g.fn.blocks[g.ids[label].at] }

func (g *generator) endBlock(op spirv.Op, operands ...uint32) {
	g.do(op, operands...)
	b := g.fn.current()
	b.end = int32(len(g.fn.code))
	b.exit = b.end - int32(len(operands)) - 1
}

// terminate ends the block. What follows goes to one that nothing reaches.
func (g *generator) terminate(op spirv.Op, operands ...uint32) {
	g.endBlock(op, operands...)
	g.startBlock(g.newLabel())
}

// jump ends the block with a branch to one block, and starts another.
func (g *generator) jump(to, next id) {
	g.endBlock(spirv.OpBranch, to)
	g.startBlock(next)
}

// layOutBlocks orders the blocks that control can reach, depth first, with each
// continue target and merge block after the rest of its construct.
func (g *generator) layOutBlocks() {
	g.place(g.fn.signature.label, true)
	for i := range g.fn.blocks {
		if b := &g.fn.blocks[i]; !b.reached {
			g.forget(g.fn.code[b.start:b.end])
		}
	}
}

func (g *generator) place(label id, reached bool) {
	for label != 0 {
		b := g.blockOf(label)
		if b.placed {
			return
		}
		if b.reached = b.reached || reached; b.held {
			return
		}
		b.placed = true
		g.fn.order = append(g.fn.order, int32(g.ids[label].at))
		if !b.reached {
			return
		}
		exit := g.fn.code[b.exit:b.end]
		if b.merge == 0 && spirv.Op(exit[0]) == spirv.OpBranch {
			label, reached = exit[1], true
			continue
		}
		g.hold(b.merge, true)
		g.hold(b.next, true)
		g.placeSuccessors(exit)
		if b.next != 0 {
			g.hold(b.next, false)
			g.blockOf(b.next).header = label
			g.place(b.next, false)
		}
		g.hold(b.merge, false)
		label, reached = b.merge, false
	}
}

func (g *generator) hold(label id, held bool) {
	if label != 0 {
		g.blockOf(label).held = held
	}
}

func (g *generator) placeSuccessors(exit []uint32) {
	step := 1
	switch spirv.Op(exit[0]) {
	case spirv.OpBranch:
		exit = exit[1:]
	case spirv.OpBranchConditional:
		exit = exit[2:]
	case spirv.OpSwitch:
		step, exit = 2+g.kindOf(g.typeOf(exit[1])).Bits()/64, exit[2:]
	default:
		return
	}
	for i := 0; i < len(exit); i += step {
		g.place(exit[i], true)
	}
}

// forget marks the results of unreachable code, so that their decorations are dropped.
func (g *generator) forget(code []uint32) {
	for ; len(code) > 0; code = code[code[0]>>16:] {
		if op := spirv.Op(code[0]); op.HasType() && op.HasResult() {
			g.ids[code[2]].op = spirv.OpNop
		}
	}
}

func (g *generator) appendFunction(words []uint32) []uint32 {
	g.layOutBlocks()
	return g.appendBlocks(words)
}

// appendBlocks appends the function whose blocks have been laid out.
func (g *generator) appendBlocks(words []uint32) []uint32 {
	f, s := g.fn, g.fn.signature
	if g.lines.line = 0; g.lines.enabled && g.info == nil {
		words = g.appendLine(words, f.pos)
	}
	words = appendInstruction(words, spirv.OpFunction, s.result, s.id, uint32(functionControl(s.decl)), s.typ)
	for i := range s.paramCount {
		words = appendInstruction(words, spirv.OpFunctionParameter, g.typeOf(s.param(i)), s.param(i))
	}
	for _, i := range f.order {
		b := &f.blocks[i]
		words = appendInstruction(words, spirv.OpLabel, b.label)
		if i == 0 {
			words = append(append(words, f.locals...), f.prologue...)
		}
		switch {
		case b.reached:
			words = append(words, f.code[b.start:b.end]...)
		case b.header != 0:
			words = appendInstruction(words, spirv.OpBranch, b.header)
		default:
			words = appendInstruction(words, spirv.OpUnreachable)
		}
	}
	return appendInstruction(words, spirv.OpFunctionEnd)
}

func functionControl(f *ast.Func) spirv.FunctionControl {
	switch {
	case f != nil && f.Inline:
		return spirv.FunctionControlInline
	case f != nil && f.DontInline:
		return spirv.FunctionControlDontInline
	default:
		return spirv.FunctionControlNone
	}
}
