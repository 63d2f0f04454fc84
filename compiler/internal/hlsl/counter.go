package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// The counter of a structured buffer is a storage buffer of its own, which
// exists only if the shader counts. A function that counts through a parameter
// takes the counter as one more.

const counterField = "@count"

// count adds 1 or -1 to a buffer's counter, and returns the lower of the two values.
func (p *parser) count(pos source.Pos, object *ast.Node, change int) *ast.Node {
	counter := p.useCounter(pos, object)
	if counter.IsInvalid() {
		return counter
	}
	value := p.b.Node(ast.OpMember, pos, types.UintType, counter, p.b.Int(pos, 0))
	n := p.b.Node(ast.OpAtomicAdd, pos, types.UintType, value, p.b.Uint(pos, change))
	if change < 0 {
		return p.b.Node(ast.OpAdd, pos, types.UintType, n, p.b.Int(pos, change))
	}
	return n
}

func (p *parser) useCounter(pos source.Pos, object *ast.Node) *ast.Node {
	if object.Op != ast.OpSymbol {
		return p.errorf(pos, "counters are not supported in an array of buffers")
	}
	v, b := object.Var, p.buffers[object.Var]
	if b.counter == nil {
		q := p.blockQualifier(&declared{role: rwStructuredBuffer})
		if p.counterType == nil {
			field := p.blockField(&declared{name: counterField, pos: v.Pos, typ: types.UintType}, q)
			p.counterType = types.BlockOf(&types.Record{Name: v.Name + counterField, Pos: v.Pos, Fields: []types.Field{field}})
		}
		l := p.b.EditLayout(&q)
		l.Set, l.Binding = v.Qual.Layout().Set, b.counterBinding
		b.counter = p.b.Var(v.Pos, v.Name+counterField, p.counterType, q)
	}
	return p.b.Use(pos, b.counter)
}

// finishCounters passes counters along the calls, and declares those that are used.
func (p *parser) finishCounters() {
	type argument struct {
		call  *ast.Node
		index int
	}
	passed := map[argument]bool{}
	for changed := true; changed; {
		changed = false
		for _, call := range p.bufferCalls {
			for i, param := range call.Func.Params {
				if b := p.buffers[param]; b != nil && b.counter != nil && !passed[argument{call, i}] {
					passed[argument{call, i}], changed = true, true
					p.useCounter(call.Pos, call.Args[i])
				}
			}
		}
	}
	if p.counterType == nil || p.diags.ErrorCount() > 0 {
		return
	}
	for _, call := range p.bufferCalls {
		var args []*ast.Node
		for i, arg := range call.Args {
			if args = append(args, arg); passed[argument{call, i}] {
				args = append(args, p.useCounter(call.Pos, arg))
			}
		}
		call.Args = args
	}
	for _, overloads := range p.functions {
		for _, f := range overloads {
			f.Params = p.withCounters(f.Params)
		}
	}
	p.unit.Globals = p.withCounters(p.unit.Globals)
}

// withCounters returns the variables, each buffer followed by its counter.
func (p *parser) withCounters(variables []*ast.Var) (all []*ast.Var) {
	for _, v := range variables {
		all = append(all, v)
		if b := p.buffers[v]; b != nil && b.counter != nil {
			all = append(all, b.counter)
		}
	}
	return all
}
