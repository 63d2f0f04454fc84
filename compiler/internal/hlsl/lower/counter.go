package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// The counter of a structured buffer is a storage buffer of its own, which
// exists only if the shader counts. A parameter or local variable that is
// counted through has a companion that holds the counter.

const counterField = "@count"

type counters struct {
	counterType *types.Type
	counterOf   map[*ast.Var]*ast.Var
	counted     []*ast.Var  // the keys of counterOf, in order
	bufferCalls []*ast.Node // calls that pass a buffer
	bufferMoves []*ast.Node // assignments of a buffer that may have a counter

	counterBindings map[*ast.Var]types.Number // from vk::counter_binding
}

// count adds 1 or -1 to a buffer's counter, and returns the lower of the two values.
func (p *Program) count(pos source.Pos, object *ast.Node, change int) *ast.Node {
	counter := p.useCounter(pos, object)
	if counter.IsInvalid() {
		return counter
	}
	value := p.B.Node(ast.OpMember, pos, types.UintType, counter, p.B.Int(pos, 0))
	value.Qual.Flags = counter.Qual.Flags & types.NonUniform
	n := p.B.Node(ast.OpAtomicAdd, pos, types.UintType, value, p.B.Uint(pos, change))
	if change < 0 {
		return p.B.Node(ast.OpAdd, pos, types.UintType, n, p.B.Int(pos, change))
	}
	return n
}

func (p *Program) useCounter(pos source.Pos, object *ast.Node) *ast.Node {
	switch object.Op {
	case ast.OpIndex, ast.OpIndexIndirect:
		all := p.useCounter(pos, object.Args[0])
		if all.IsInvalid() {
			return all
		}
		return p.B.Index(pos, all, object.Args[1])
	case ast.OpSymbol:
		return p.B.Use(pos, p.counter(object.Var))
	}
	return p.Errorf(pos, "the counter of a buffer in a struct or from a function is not supported; use a global, a parameter or a local variable")
}

// counter returns the counter of a buffer, or the array of them for an array, and makes it on first use.
func (p *Program) counter(v *ast.Var) *ast.Var {
	if known := p.counterOf[v]; known != nil {
		return known
	}
	d := Declared{Role: rwStructuredBuffer, Pos: v.Pos}
	q := p.blockQualifier(&d)
	if p.counterType == nil {
		p.counterType, _ = p.sharedBlock(blockKey{mangled: counterField}, &d, &Declared{Type: types.UintType}, q)
		p.SharedBlocks[p.counterType.Record].name = v.Name + counterField
		p.counterType.Record.Fields = []types.Field{p.blockField(&Declared{Name: counterField, Pos: v.Pos, Type: types.UintType}, q)}
	}
	if v.Qual.Storage == types.Buffer {
		l := p.B.EditLayout(&q)
		l.Set, l.Binding = v.Qual.Layout().Set, p.counterBindings[v]
	} else {
		q = types.Qualifier{Storage: v.Qual.Storage}
	}
	counter := p.B.Var(v.Pos, v.Name+counterField, v.Type.WithBase(p.counterType), q)
	Put(&p.counterOf, v, counter)
	p.counted = append(p.counted, v)
	return counter
}

// moveBuffer makes a variable stand for a buffer.
func (p *Program) moveBuffer(pos source.Pos, target, value *ast.Node) *ast.Node {
	if value = p.ConvertOrReport(value, target.Type, target.Qual); value.IsInvalid() {
		return value
	}
	var s steps
	if target = p.shareTarget(&s, target); value.Op.IsAccess() {
		value = p.shareTarget(&s, value)
	}
	n := p.move(pos, target, value)
	if p.noteBufferWrite(target, n); p.roleOf(target.Type).hasCounter() {
		p.bufferMoves = append(p.bufferMoves, n)
	}
	return p.then(pos, s, n)
}

// finishCounters passes counters along the calls and assignments, and declares those that are used.
func (p *Program) finishCounters() {
	if p.counted == nil {
		return
	}
	sources := map[*ast.Var][]*ast.Node{}
	for _, call := range p.bufferCalls {
		for i, param := range call.Func.Params {
			sources[param] = append(sources[param], call.Args[i])
		}
	}
	for _, move := range p.bufferMoves {
		v := move.Args[0].Root().Var
		sources[v] = append(sources[v], move.Args[1])
	}
	for i := 0; i < len(p.counted); i++ { // which grows
		for _, buffer := range sources[p.counted[i]] {
			p.useCounter(buffer.Pos, buffer)
		}
	}
	if p.Diags.ErrorCount() == 0 {
		p.passCounters()
	}
}

func (p *Program) passCounters() {
	for _, call := range p.bufferCalls {
		var args []*ast.Node
		for i, arg := range call.Args {
			if args = append(args, arg); p.counterOf[call.Func.Params[i]] != nil {
				args = append(args, p.useCounter(call.Pos, arg))
			}
		}
		call.Args = args
	}
	for _, move := range p.bufferMoves {
		if pos, target := move.Pos, move.Args[0]; p.counterOf[target.Root().Var] != nil {
			*move = *p.then(pos, steps{p.move(pos, p.useCounter(pos, target), p.useCounter(pos, move.Args[1]))}, p.B.Copy(move))
		}
	}
	for _, f := range p.allFunctions {
		f.Params = p.withCounters(f.Params)
	}
	p.Unit.Globals = p.withCounters(p.Unit.Globals)
}

// withCounters returns the variables, each buffer followed by its counter.
func (p *Program) withCounters(variables []*ast.Var) (all []*ast.Var) {
	for _, v := range variables {
		if all = append(all, v); p.counterOf[v] != nil {
			all = append(all, p.counterOf[v])
		}
	}
	return all
}
