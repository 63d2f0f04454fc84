package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// lowerAtomic takes the destination, the value to compare with if any, the
// value, and optionally a place for the original value.
func (p *parser) lowerAtomic(s *site) *ast.Node {
	operands := 2
	if s.op == ast.OpAtomicCompSwap {
		operands++
	}
	if len(s.args) != operands && len(s.args) != operands+1 || !s.takesBasic(len(s.args)) {
		return nil
	}
	target := s.args[0]
	if !target.Type.Kind.IsNumeric() {
		return p.errorf(s.pos, "'%s' works on an int or a uint, not %s", s.name, TypeName(target.Type))
	}
	p.checkAtomicTarget(s, target)
	op, args := s.op, p.nodeSlab.Clone(s.args[:1])
	if target.Op == ast.OpImageLoad { // both families of operators are in one order
		op, args = op-ast.OpAtomicAdd+ast.OpImageAtomicAdd, p.nodeSlab.Clone(target.Args)
		args[1] = p.argument(args[1], types.VectorOf(args[1].Type.Kind, coordinates(args[0].Type.Sampler)))
	}
	for _, arg := range s.args[1:operands] {
		args = extend(&p.nodeSlab, args, p.argument(arg, target.Type))
	}
	n := p.b.Node(op, s.pos, target.Type, args...)
	if len(s.args) > operands {
		return p.assign(s.pos, ast.OpAssign, s.args[operands], n)
	}
	return n
}

func (p *parser) checkAtomicTarget(s *site, target *ast.Node) {
	storage, t := target.Root().Qual.Storage, target.Type
	if p.opts.Unlegalized {
		if storage != types.Buffer { // glslang takes even a read-only one
			p.checkWritable(s.pos, target)
		}
		return
	}
	if p.checkWritable(s.pos, target) && target.Op != ast.OpImageLoad && storage != types.Buffer && storage != types.Shared {
		p.errorIfReached(s.pos, "'"+s.name+"' works on a groupshared variable, or on an element of a buffer or texture")
	}
	takesFloats := s.op <= ast.OpAtomicMax || s.op == ast.OpAtomicExchange
	if t.Components() > 1 || t.Kind.IsFloat() && !takesFloats {
		p.errorIfReached(s.pos, "'"+s.name+"' works on an int or a uint, not "+TypeName(t))
	}
}
