package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file passes objects to their methods.

// objectArgument returns what the method f takes by reference: the object, or a local copy.
func (p *Program) objectArgument(t *transfer, pos source.Pos, object *ast.Node, f *Function) *ast.Node {
	to := f.Params[0].Type
	if p.Rules.NestedBases || len(f.Owner.Members) == 0 {
		object = p.BasePart(pos, object, f.Owner)
	}
	if object.Op == ast.OpSymbol && object.Type == to {
		switch object.Qual.Storage {
		case types.Temp, types.ParamIn, types.ParamOut, types.ParamInOut:
			return object
		}
	}
	temporary, use := p.temporary(pos, "tempThis", to), p.useOfObject(f.Func)
	changes := use.changes() && p.WhyReadOnly(object) == ""
	if use != usesAll && use.changes() && !changes && p.Rules.Strict && isPlace(object) {
		p.Diags.Warnf(pos, "the method changes an object that is read-only, so the change is lost; call it on a copy")
	}
	if changes && object.Type == to && p.needsOriginal(object, f) {
		p.Unit.Dialect.NeedsInlining = true
		return object
	}
	if p.RecordOf(object.Type) != f.Owner || p.Rules.copiesUsedMembers && use != usesAll && isPlace(object) {
		p.copyMembers(t, pos, object, temporary, use, changes)
		return temporary
	}
	if changes {
		object = p.shareTarget(&t.before, p.pin(&t.before, object))
		p.add(&t.after, p.move(pos, object, temporary))
	}
	p.add(&t.before, p.move(pos, temporary, object))
	return temporary
}

func isPlace(n *ast.Node) bool { return n.Root().Op == ast.OpSymbol }

// copyMembers copies only what a method uses of its object, and back only what it changes.
func (p *Program) copyMembers(t *transfer, pos source.Pos, object, temporary *ast.Node, use *objectUse, changes bool) {
	if isPlace(object) {
		object = p.shareTarget(&t.before, p.pin(&t.before, object))
	} else {
		object = p.share(&t.before, object)
	}
	p.expand(pos, temporary.Type.Parts())
	for i := range temporary.Type.Parts() {
		if use == usesAll || use.used[i] {
			p.add(&t.before, p.move(pos, p.part(pos, temporary, i), p.part(pos, object, i)))
		}
		if changes && (use == usesAll || use.changed[i]) {
			p.add(&t.after, p.move(pos, p.part(pos, object, i), p.part(pos, temporary, i)))
		}
	}
}

// needsOriginal reports whether copying an object back could undo what other invocations, other
// functions or out arguments wrote to it. Legalization inlines a method that gets the original.
func (p *Program) needsOriginal(object *ast.Node, f *Function) bool {
	storage := p.storageOf(object)
	hasOut := slices.ContainsFunc(f.Parameters, func(param Parameter) bool { return param.IsWritten() })
	return !isTexel(object) && (storage == types.Shared || hasOut && storage != types.Buffer || storage == types.Global && p.mayName(f.Func, object.Root().Var))
}

// mayName reports whether f could use a global by its name. It does not look into what f calls.
func (p *Program) mayName(f *ast.Func, v *ast.Var) bool {
	return len(f.Calls) > 0 || p.useOfObject(f) == usesAll || slices.Contains(p.useOfObject(f).statics, v)
}

// An objectUse says which members of its object a method reads or writes, and which it may write.
// Copying an unchanged one back would race with the invocations that share it.
type objectUse struct {
	used, changed []bool
	statics       []*ast.Var // that its own body names
}

// usesAll stands for a method whose body is not yet known.
var usesAll = &objectUse{changed: []bool{true}}

func (u *objectUse) changes() bool { return slices.Contains(u.changed, true) }

func (p *Program) useOfObject(f *ast.Func) *objectUse {
	if use := p.objectUses[f]; use != nil {
		return use
	}
	Put(&p.objectUses, f, usesAll) // which ends a recursion
	if f.Definition == nil || f.Definition.Args[0] == nil || p.Depth > MaxDepth/2 {
		return usesAll
	}
	p.Depth += CallCost
	members := f.Params[0].Type.Parts()
	w := objectWalk{p, f.Params[0], objectUse{used: make([]bool, members), changed: make([]bool, members)}}
	ast.Inspect(f.Definition, w.visit)
	p.Depth -= CallCost
	Put(&p.objectUses, f, &w.objectUse)
	return &w.objectUse
}

type objectWalk struct {
	*Program
	this *ast.Var
	objectUse
}

func (w *objectWalk) visit(n *ast.Node) bool {
	switch {
	case n.Op == ast.OpMember && n.Args[0].Var == w.this, n.Var == w.this:
		w.mark(w.used, n)
		return false
	case n.Op == ast.OpSymbol && n.Qual.Storage == types.Global:
		w.statics = append(w.statics, n.Var)
	case n.Op == ast.OpCall:
		return w.visitCall(n)
	case n.Op == ast.OpModf || n.Op == ast.OpFrexp:
		w.mark(w.changed, n.Args[1])
	case n.Op.IsAssignment() || n.Op.IsIncrement():
		w.mark(w.changed, n.Args[0])
	}
	return true
}

func (w *objectWalk) visitCall(n *ast.Node) bool {
	for i, arg := range n.Args {
		if i == 0 && n.Func.ImplicitThis && arg.Var == w.this && w.useOfObject(n.Func) != usesAll {
			inner := w.useOfObject(n.Func)
			for j := range inner.used {
				w.used[j], w.changed[j] = w.used[j] || inner.used[j], w.changed[j] || inner.changed[j]
			}
			continue
		}
		if arg.Root().Var == w.this && w.WritesArgument(n.Func, i) {
			w.mark(w.changed, arg)
		}
		ast.Inspect(arg, w.visit)
	}
	return false
}

// mark sets the flag of the member that n lies in, or all of them if n is the object itself.
func (w *objectWalk) mark(flags []bool, n *ast.Node) {
	for ; n.Op.IsAccess(); n = n.Args[0] {
		if whole := n.Args[0]; whole.Var == w.this {
			flags[n.FieldIndex()] = true
			return
		} else if whole.Type.IsReference() || IsBuffer(whole.Type) { // the write goes to what a member points to
			return
		}
	}
	for i := 0; n.Var == w.this && i < len(flags); i++ {
		flags[i] = true
	}
}

func (p *Program) WritesArgument(f *ast.Func, i int) bool {
	return f.Params[i].Qual.Storage.IsWrittenParam() || i == 0 && f.ImplicitThis && p.useOfObject(f).changes()
}
