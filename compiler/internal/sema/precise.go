package sema

import (
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// PropagatePrecise marks all arithmetic that feeds a precise variable, member
// or function result, so that no driver contracts or reorders it. It follows
// assignments without regard to control flow, and does not enter calls.
func (b *Builder) PropagatePrecise(unit *ast.Unit) {
	preciseResult := func(n *ast.Node) bool { return n.Op == ast.OpFunction && n.Func.ResultQual.Has(types.Precise) }
	needed := b.usedPrecise
	for _, n := range unit.Body {
		needed = needed || preciseResult(n)
	}
	if !needed {
		return
	}
	f := preciseFlow{writes: map[*ast.Var][]*ast.Node{}, known: map[object]bool{}}
	for _, top := range unit.Body {
		ast.Inspect(top, func(n *ast.Node) bool {
			if n.Op.IsAssignment() || n.Op.IsIncrement() {
				f.noteWrite(n)
			} else if n.Op == ast.OpReturn && len(n.Args) > 0 && preciseResult(top) {
				f.feed(n.Args[0], "")
			}
			return true
		})
	}
	for len(f.pending) > 0 {
		o := f.pending[0]
		f.pending = f.pending[1:]
		for _, write := range f.writes[o.root] {
			f.follow(write, o)
		}
	}
}

// An object is a variable or a member within it. Array elements, vector
// components and what lies behind a buffer reference count as the whole.
type object struct {
	root *ast.Var
	path string // member indices, each followed by a slash
}

type preciseFlow struct {
	writes  map[*ast.Var][]*ast.Node
	known   map[object]bool
	pending []object
}

// objectOf returns what an access chain names. Its root is nil if that is no variable.
func objectOf(n *ast.Node) object {
	if !n.Op.IsAccess() {
		return object{root: n.Var}
	}
	o := objectOf(n.Args[0])
	if n.Op == ast.OpMember && !throughReference(n) {
		o.path += strconv.Itoa(n.FieldIndex()) + "/"
	}
	return o
}

func throughReference(n *ast.Node) bool {
	return n.Op.IsAccess() && (n.Args[0].Type.IsReference() || throughReference(n.Args[0]))
}

func (f *preciseFlow) noteWrite(n *ast.Node) {
	o := objectOf(n.Args[0])
	if o.root == nil {
		return
	}
	f.writes[o.root] = append(f.writes[o.root], n)
	if n.Args[0].Qual.Has(types.Precise) {
		f.require(o)
	}
}

func (f *preciseFlow) require(o object) {
	if !f.known[o] {
		f.known[o] = true
		f.pending = append(f.pending, o)
	}
}

// follow marks a write, if its target overlaps the precise object o.
func (f *preciseFlow) follow(write *ast.Node, o object) {
	rest := ""
	if target := write.Args[0]; !markTarget(target, o) {
		var holds bool
		if rest, holds = strings.CutPrefix(o.path, objectOf(target).path); !holds {
			return
		}
	}
	if write.Op.IsAssignment() {
		f.feed(write.Args[1], rest)
	}
	if isContractible(write.Op) {
		write.Qual.Flags |= types.Precise
	}
}

// markTarget marks the links of an access chain that lie within o, and reports whether n is precise.
func markTarget(n *ast.Node, o object) bool {
	if n.Op.IsAccess() && markTarget(n.Args[0], o) || objectOf(n) == o {
		n.Qual.Flags |= types.Precise
	}
	return n.Qual.Has(types.Precise)
}

// feed marks an expression whose value, or the member of it at path, must be precise.
func (f *preciseFlow) feed(n *ast.Node, path string) {
	if o := objectOf(n); o.root != nil {
		if throughReference(n) {
			path = ""
		}
		if path == "" {
			n.Qual.Flags |= types.Precise
		}
		f.require(object{o.root, o.path + path})
		return
	}
	if n.Op == ast.OpConstruct && n.Type.IsRecord() && path != "" {
		first, rest, _ := strings.Cut(path, "/")
		if i, err := strconv.Atoi(first); err == nil && i < len(n.Args) {
			f.feed(n.Args[i], rest)
		}
		return
	}
	if isContractible(n.Op) && (n.Op.IsUnary() || n.Type.Kind != types.Int) {
		n.Qual.Flags |= types.Precise
	}
	for _, operand := range n.Args {
		switch {
		case operand == nil:
		case operand.Type.Record == n.Type.Record:
			f.feed(operand, path)
		default: // the path means nothing in another type, and would grow around a cycle
			f.feed(operand, "")
		}
	}
}

func isContractible(op ast.Op) bool {
	op = op.Operation()
	return op == ast.OpNegate || op == ast.OpDot || op.IsIncrement() || op >= ast.OpAdd && op <= ast.OpMod ||
		op >= ast.OpVectorTimesScalar && op <= ast.OpMatrixTimesMatrix
}
