package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A variable that only ever holds one global buffer is another name for it, and needs no pointer.

// noteBufferWrite notes that a place of buffers is written: by an assignment, or if move is nil by a call.
func (p *Program) noteBufferWrite(target, move *ast.Node) {
	v := target.Root().Var
	if _, again := p.onlyMove[v]; again || target.Op != ast.OpSymbol {
		move = nil
	}
	Put(&p.onlyMove, v, move)
}

// finishAliases replaces such variables with their buffers.
func (p *Program) finishAliases() {
	var aliases map[*ast.Var]*ast.Var
	for v, move := range p.onlyMove {
		if move != nil && (v.Qual.Storage == types.Temp || v.Qual.Storage == types.Global) &&
			move.Args[1].Op == ast.OpSymbol && slices.Contains(p.Unit.Globals, move.Args[1].Var) && move.Args[1].Qual.Storage == types.Buffer {
			Put(&aliases, v, move.Args[1].Var)
		}
	}
	if aliases == nil {
		return
	}
	p.bufferMoves = slices.DeleteFunc(p.bufferMoves, func(move *ast.Node) bool { return aliases[move.Args[0].Var] != nil })
	for v := range aliases {
		move := p.onlyMove[v]
		*move = *move.Args[1]
	}
	for _, v := range slices.Clone(p.counted) {
		if buffer := aliases[v]; buffer != nil {
			aliases[p.counterOf[v]] = p.useCounter(v.Pos, p.B.Symbol(v.Pos, buffer)).Var
		}
	}
	p.Unit.Globals = slices.DeleteFunc(p.Unit.Globals, func(v *ast.Var) bool { return aliases[v] != nil })
	for _, n := range p.Unit.Body {
		ast.Inspect(n, func(m *ast.Node) bool {
			if buffer := aliases[m.Var]; m.Op == ast.OpSymbol && buffer != nil {
				m.Var, m.Qual = buffer, buffer.Qual
			}
			return true
		})
	}
}
