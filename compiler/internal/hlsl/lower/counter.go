package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// The counter of a structured buffer is a storage buffer of its own, which
// exists only if the shader counts. A parameter or local variable that is
// counted through has a companion that holds the counter. If any other value is,
// such as a member, all values of its type become pairs of a buffer and its counter.

const counterField = "@count"

type counters struct {
	counterType *types.Type
	counterOf   map[*ast.Var]*ast.Var
	counted     []*ast.Var  // the keys of counterOf, in order
	bufferCalls []*ast.Node // calls that pass a buffer
	bufferMoves []*ast.Node // assignments of a buffer that may have a counter

	paired map[*types.Record]bool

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
	switch {
	case object.Op == ast.OpSymbol:
		return p.B.Use(pos, p.counter(object.Var))
	case isNamed(object):
		return p.B.Index(pos, p.useCounter(pos, object.Args[0]), object.Args[1])
	case object.Type.IsArray():
		return p.Errorf(pos, "the counters of a whole array of buffers within a struct are not supported; pass one buffer at a time")
	}
	Put(&p.paired, object.Type.Record, true)
	p.NoteValue(object.Type)
	return p.B.Node(ast.OpCopyObject, pos, p.typeOfCounters(pos, "buffer"), object)
}

// isNamed reports whether n is a variable or an element of one.
func isNamed(n *ast.Node) bool {
	return n.Op == ast.OpSymbol || (n.Op == ast.OpIndex || n.Op == ast.OpIndexIndirect) && isNamed(n.Args[0])
}

// selectsCounter reports whether n is the counter of a pair.
func selectsCounter(n *ast.Node) bool {
	return n.Op == ast.OpCopyObject && n.Type.Kind == types.Block && n.Type != n.Args[0].Type
}

// typeOfCounters is named after the first buffer that has one.
func (p *Program) typeOfCounters(pos source.Pos, name string) *types.Type {
	if p.counterType == nil {
		d := Declared{Role: rwStructuredBuffer, Pos: pos}
		q := p.blockQualifier(&d)
		p.counterType, _ = p.sharedBlock(blockKey{mangled: counterField}, &d, &Declared{Type: types.UintType}, q)
		p.SharedBlocks[p.counterType.Record].name = name + counterField
		p.counterType.Record.Fields = []types.Field{p.blockField(&Declared{Name: counterField, Pos: pos, Type: types.UintType}, q)}
	}
	return p.counterType
}

// counter returns the counter of a buffer, or the array of them for an array, and makes it on first use.
func (p *Program) counter(v *ast.Var) *ast.Var {
	if known := p.counterOf[v]; known != nil {
		return known
	}
	q := p.blockQualifier(&Declared{Role: rwStructuredBuffer, Pos: v.Pos})
	if v.Qual.Storage == types.Buffer {
		l := p.B.EditLayout(&q)
		l.Set, l.Binding = v.Qual.Layout().Set, p.counterBindings[v]
	} else if q = (types.Qualifier{Storage: v.Qual.Storage}); q.Storage == types.ParamOut { // the caller takes it from the pair
		q.Storage = types.Temp
	}
	counter := p.B.Var(v.Pos, v.Name+counterField, v.Type.WithBase(p.typeOfCounters(v.Pos, v.Name)), q)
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
	if target.Type.IsArray() { // of descriptors, which becomes one of pointers
		p.expand(pos, target.Type.Parts())
		for i := range target.Type.Parts() {
			p.add(&s, p.moveBuffer(pos, p.part(pos, target, i), p.part(pos, value, i)))
		}
		return p.then(pos, s, target)
	}
	n := p.move(pos, target, value)
	if p.noteBufferWrite(target, n); p.roleOf(target.Type).hasCounter() {
		p.bufferMoves = append(p.bufferMoves, n)
	}
	return p.then(pos, s, n)
}

// finishCounters passes counters along the calls and assignments, and declares those that are used.
func (p *Program) finishCounters() {
	if p.counterType == nil {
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
	traced := 0
	trace := func() {
		for ; traced < len(p.counted); traced++ { // which grows
			for _, buffer := range sources[p.counted[traced]] {
				p.useCounter(buffer.Pos, buffer)
			}
		}
	}
	if trace(); p.paired != nil {
		p.countPaired()
		trace()
	}
	if p.Diags.ErrorCount() == 0 {
		p.passCounters()
	}
}

// countPaired gives a counter to each buffer that becomes half of a pair.
func (p *Program) countPaired() {
	for _, n := range p.Unit.Body {
		ast.Inspect(n, func(m *ast.Node) bool {
			for _, arg := range m.Args {
				if arg != nil && !m.Op.IsAccess() && p.paired[arg.Type.Record] && isNamed(arg) && arg.Root().Qual.Storage == types.Buffer {
					p.useCounter(arg.Pos, arg)
				}
			}
			return true
		})
	}
}

func (p *Program) passCounters() {
	for _, call := range p.bufferCalls {
		var args []*ast.Node
		for i, arg := range call.Args {
			if args = append(args, arg); isDeclaredBeside(p.counterOf[call.Func.Params[i]]) {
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

// isDeclaredBeside reports whether there is a counter that is a global or a parameter, as its buffer is.
func isDeclaredBeside(counter *ast.Var) bool {
	return counter != nil && counter.Qual.Storage != types.Temp
}

// withCounters returns the variables, each buffer followed by its counter.
func (p *Program) withCounters(variables []*ast.Var) (all []*ast.Var) {
	for _, v := range variables {
		if all = append(all, v); isDeclaredBeside(p.counterOf[v]) {
			all = append(all, p.counterOf[v])
		}
	}
	return all
}
