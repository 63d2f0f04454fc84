package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Arguments are evaluated from left to right. The tree alone does not ensure it: a call
// reads its variables last, some intrinsics swap their operands, and transfers come first.

// unsettled returns how many arguments, from the left, must be evaluated ahead of
// their use: those up to the last that has an effect.
func (p *Program) unsettled(args []*ast.Node) int {
	if len(args) < 2 {
		return 0
	}
	n := len(args)
	for n > 0 && (!mayHaveEffect(args[n-1]) || p.gathered[args[n-1]] != nil) {
		n--
	}
	return n
}

// mayHaveEffect gives up on a large tree, so that nested calls stay linear.
func mayHaveEffect(n *ast.Node) bool { return !isPlain(n, 256) }

// settle evaluates n now, as far as a variable can hold it.
func (p *Program) settle(s *steps, n *ast.Node) *ast.Node {
	switch {
	case n.IsInvalid() || n.IsConstant() || n.IsSpecConstant():
		return n
	case IsData(n.Type) || n.Type.IsReference() || HoldsResource(n.Type) && n.Root().Op != ast.OpSymbol:
		return p.save(s, n.Pos, "argument", n)
	}
	return p.pin(s, n)
}

// inOrder returns what lower makes of the arguments, which it may use in any order.
func (p *Program) inOrder(args []*ast.Node, lower func() *ast.Node) *ast.Node {
	var s steps
	for i := range p.unsettled(args) {
		args[i] = p.settle(&s, args[i])
	}
	n := lower()
	if n == nil {
		return nil
	}
	return p.then(n.Pos, s, n)
}

// pin saves the indices of a place, so that it stays the same place whatever runs next.
func (p *Program) pin(s *steps, n *ast.Node) *ast.Node {
	if !n.Op.IsAccess() && n.Op != ast.OpImageLoad {
		return n
	}
	n = p.B.Copy(n)
	n.Args[0] = p.pin(s, n.Args[0])
	if n.Op == ast.OpIndexIndirect || n.Op == ast.OpImageLoad {
		n.Args[1] = p.settle(s, n.Args[1])
	}
	return n
}

// isBeyondCallee reports whether the indices of a place read only uniforms and the caller's own
// variables, which a callee can change only through another argument.
func isBeyondCallee(n *ast.Node) bool {
	isForeign := func(v *ast.Var) bool {
		s := v.Qual.Storage
		return s != types.Temp && s != types.ParamIn && s != types.Uniform || !IsData(v.Type) && !v.Anonymous
	}
	for ; n.Op.IsAccess() || n.Op == ast.OpImageLoad; n = n.Args[0] {
		if len(n.Args) > 1 && (!isRepeatable(n.Args[1]) || hasSymbol(n.Args[1], isForeign)) {
			return false
		}
	}
	return true
}
