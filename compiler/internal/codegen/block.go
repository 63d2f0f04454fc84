package codegen

import (
	"slices"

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

	reached  bool
	required bool  // as the merge block or continue target of a construct that is reached
	place    int32 // in the body's order
	header   id    // the loop, if the block is an unreachable continue target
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

// layOutBlocks keeps the blocks that control can reach, and those that SPIR-V's
// structured control flow requires. Every branch but a loop's leads forward in the
// order of the source, so one pass finds them, and that order is a valid one.
func (g *generator) layOutBlocks() {
	f := g.fn
	f.blocks[0].reached = true
	for i := range f.blocks {
		b := &f.blocks[i]
		if b.reached || b.required {
			b.place, f.order = int32(len(f.order)), append(f.order, int32(i))
		}
		if !b.reached {
			g.forget(f.code[b.start:b.end])
			continue
		}
		targets, step := g.targetsOf(b)
		for at := 0; at < len(targets); at += step {
			g.blockOf(targets[at]).reached = true
		}
		if b.merge != 0 {
			g.blockOf(b.merge).required = true
		}
		if b.next != 0 {
			g.blockOf(b.next).required, g.blockOf(b.next).header = true, b.label
		}
	}
	for i := len(f.blocks) - 1; i >= 0; i-- { // inner switches first
		if b := &f.blocks[i]; b.reached && spirv.Op(f.code[b.exit]) == spirv.OpSwitch {
			g.putDefaultFirst(b)
		}
	}
}

// targetsOf returns the operands of b's terminator, of which every step-th is a label.
func (g *generator) targetsOf(b *block) (operands []uint32, step int) {
	switch exit := g.fn.code[b.exit:b.end]; spirv.Op(exit[0]) {
	case spirv.OpBranch:
		return exit[1:], 1
	case spirv.OpBranchConditional:
		return exit[2:], 1
	case spirv.OpSwitch:
		return exit[2:], 2 + g.kindOf(g.typeOf(exit[1])).Bits()/64
	default:
		return nil, 1
	}
}

// putDefaultFirst moves the default of a switch, with the cases that it falls
// through to, before the other cases. That is where glslang's modules have it.
func (g *generator) putDefaultFirst(head *block) {
	targets, step := g.targetsOf(head)
	if targets[0] == head.merge {
		return
	}
	order, start, end := g.fn.order, g.blockOf(targets[0]).place, g.blockOf(head.merge).place
	for at := step; at < len(targets); at += step {
		c := g.blockOf(targets[at])
		if c.place <= start {
			continue
		}
		before := &g.fn.blocks[order[c.place-1]]
		if onward, _ := g.targetsOf(before); !before.reached || !slices.Contains(onward, c.label) {
			end = c.place
			break
		}
	}
	moved := order[head.place+1 : end]
	slices.Reverse(moved) // three reversals rotate it
	slices.Reverse(moved[:end-start])
	slices.Reverse(moved[end-start:])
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
