package hlsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file calls methods and overloaded operators, and passes objects to them.

// callMethod returns object.name(args).
func (p *program) callMethod(object *ast.Node, name *syntax.Name, args []*ast.Node) *ast.Node {
	t, pos := object.Type, name.Pos
	var n *ast.Node
	switch {
	case object.IsInvalid() || ast.AnyInvalid(args...):
		return p.b.Invalid(pos)
	case isBuffer(t):
		n = p.callBufferMethod(pos, object, name, args)
	case object.Op == ast.OpSymbol && p.streams[object.Var] != plain:
		n = p.callStreamMethod(pos, object, name.Text, args)
	case p.recordOf(t) != nil:
		ns := p.recordOf(t).space
		if name.Outer != nil {
			ns = cmp.Or(p.qualifier(name), ns)
		}
		n = p.callStructMethod(object, p.functionsIn(ns, name.Text), name, args)
	case name.HasArgs:
	case isTexture(t):
		n = p.callTextureMethod(pos, object, name.Text, args)
	case t.Kind == types.RayQuery && !t.IsArray():
		n = p.callRayQuery(pos, object, name.Text, args)
	case t.IsReference() && name.Text == "Get" && len(args) == 0:
		n = p.pointee(pos, object)
	}
	if n == nil {
		return p.errorf(pos, "%s has no method '%s' that takes %s", p.objectName(object), name.Text, p.argumentTypes(args))
	}
	return n
}

func (p *program) callStructMethod(object *ast.Node, set overloadSet, name *syntax.Name, args []*ast.Node) *ast.Node {
	if set.isEmpty() {
		return nil
	}
	switch f := p.pick(name, set, p.candidates(set, name, args), args); {
	case f == nil:
		return p.b.Invalid(name.Pos)
	case !f.ImplicitThis:
		return p.callFunction(name.Pos, f, nil, args)
	case p.derivesFrom(p.recordOf(object.Type), f.owner):
		return p.callFunction(name.Pos, f, object, args)
	}
	return nil
}

// checkOperator reports an operator's function that HLSL does not allow.
func (p *program) checkOperator(v *syntax.Declarator, owner *record) {
	spelling, isOperator := strings.CutPrefix(v.Name.Text, "operator")
	if !isOperator || spelling == "" || spelling[0] == '_' || spelling[0] >= '0' && spelling[0] <= '9' || spelling[0]|0x20 >= 'a' && spelling[0]|0x20 <= 'z' {
		return
	}
	p.requireModern(v.Pos, "overloaded operators")
	switch {
	case spelling == "=" || spelling == ",":
		p.errorf(v.Pos, "'%s' cannot be overloaded", spelling)
	case owner == nil && p.rules.memberOperators:
		p.errorf(v.Pos, "before HLSL 202x, an operator must be a member of its struct")
	}
	p.hasOperators = true
}

// callOperator calls the function that overloads an operator for its operands, or returns nil if there is none.
func (p *program) callOperator(pos source.Pos, operator string, first *ast.Node, rest ...*ast.Node) *ast.Node {
	if !p.hasOperators || first.IsInvalid() || ast.AnyInvalid(rest...) {
		return nil
	}
	name := &syntax.Name{Text: "operator" + operator, Pos: pos}
	args := append([]*ast.Node{first}, rest...)
	var methods overloadSet
	if r := p.recordOf(first.Type); r != nil {
		methods = p.functionsIn(r.space, name.Text)
	}
	if best, _ := p.resolve(p.candidates(methods, name, args[1:]), args[1:]); best == nil &&
		slices.ContainsFunc(args, func(n *ast.Node) bool { return p.recordOf(n.Type) != nil }) {
		var set overloadSet
		for ns := p.namespace; ns != nil; ns = ns.outer {
			if ns.record == nil {
				set.add(p.functionsIn(ns, name.Text))
			}
		}
		p.addNeighbours(&set, name.Text, args)
		if f, _ := p.resolve(p.candidates(set, name, args), args); f != nil {
			return p.callChosen(name, set, p.candidates(set, name, args), args)
		}
	}
	return p.callStructMethod(first, methods, name, args[1:])
}

// callConversion calls a struct's conversion operator for a type, or returns nil if it has none that suits.
func (p *program) callConversion(pos source.Pos, object *ast.Node, to *types.Type) *ast.Node {
	if f := p.conversionOf(object.Type, to); f != nil {
		return p.convert(p.callFunction(pos, f, object, nil), to, types.Qualifier{})
	}
	return nil
}

func (p *program) conversionOf(from, to *types.Type) (found *function) {
	r := p.recordOf(from)
	if r == nil || !p.hasOperators || types.Identical(from, to) {
		return nil
	}
	for _, f := range p.functionsIn(r.space, syntax.Conversion).functions {
		if f.ImplicitThis && len(f.params) == 0 && (types.Identical(f.Result, to) || found == nil && isConvertible(f.Result, to)) {
			found = f
		}
	}
	return found
}

// namesFunctor reports whether a name before parentheses is that of an object to call.
func (p *program) namesFunctor(name *syntax.Name) bool {
	if !p.hasOperators {
		return false
	}
	if sym := p.lookup(&p.variables, name); sym != nil && sym.Kind == sema.Variable {
		return p.isFunctor(sym.Var.Type)
	}
	return p.fn != nil && p.fn.ImplicitThis && (name.Text == "this" || p.hasFunctor(p.fn.owner, name.Text))
}

// hasFunctor reports whether a struct's member of a name is an object to call.
func (p *program) hasFunctor(r *record, name string) bool {
	if !p.hasOperators {
		return false
	}
	holder, i := p.findMember(r, name)
	return holder != nil && p.isFunctor(holder.members[i].typ)
}

func (p *program) isFunctor(t *types.Type) bool {
	r := p.recordOf(t)
	if r == nil {
		return false
	}
	set := p.functionsIn(r.space, "operator()")
	return !set.isEmpty()
}

// objectArgument returns what the method f takes by reference: the object, or a local copy.
func (p *program) objectArgument(t *transfer, pos source.Pos, object *ast.Node, f *function) *ast.Node {
	to := f.Params[0].Type
	if p.rules.nestedBases || len(f.owner.members) == 0 {
		object = p.basePart(pos, object, f.owner)
	}
	if object.Op == ast.OpSymbol && object.Type == to {
		switch object.Qual.Storage {
		case types.Temp, types.ParamIn, types.ParamOut, types.ParamInOut:
			return object
		}
	}
	temporary, use := p.temporary(pos, "tempThis", to), p.useOfObject(f.Func)
	changes := use.changes() && p.whyReadOnly(object) == ""
	if changes && object.Type == to && p.needsOriginal(object, f) {
		return object
	}
	if p.recordOf(object.Type) != f.owner || p.rules.copiesUsedMembers && use != usesAll && isPlace(object) {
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
func (p *program) copyMembers(t *transfer, pos source.Pos, object, temporary *ast.Node, use *objectUse, changes bool) {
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
func (p *program) needsOriginal(object *ast.Node, f *function) bool {
	storage := p.storageOf(object)
	hasOut := slices.ContainsFunc(f.params, func(param parameter) bool { return param.isWritten() })
	return !p.rules.verbatim && !isTexel(object) && (storage == types.Shared || storage == types.Global || hasOut && storage != types.Buffer)
}

// An objectUse says which members of its object a method reads or writes, and which it may write.
// Copying an unchanged one back would race with the invocations that share it.
type objectUse struct{ used, changed []bool }

// usesAll stands for a method whose body is not yet known.
var usesAll = &objectUse{changed: []bool{true}}

func (u *objectUse) changes() bool { return slices.Contains(u.changed, true) }

func (p *program) useOfObject(f *ast.Func) *objectUse {
	if use := p.objectUses[f]; use != nil {
		return use
	}
	put(&p.objectUses, f, usesAll) // which ends a recursion
	if f.Definition == nil || f.Definition.Args[0] == nil || p.depth > maxDepth/2 {
		return usesAll
	}
	p.depth += callCost
	members := f.Params[0].Type.Parts()
	w := objectWalk{p, f.Params[0], objectUse{make([]bool, members), make([]bool, members)}}
	ast.Inspect(f.Definition, w.visit)
	p.depth -= callCost
	put(&p.objectUses, f, &w.objectUse)
	return &w.objectUse
}

type objectWalk struct {
	*program
	this *ast.Var
	objectUse
}

func (w *objectWalk) visit(n *ast.Node) bool {
	switch {
	case n.Op == ast.OpMember && n.Args[0].Var == w.this, n.Var == w.this:
		w.mark(w.used, n)
		return false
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
		if arg.Root().Var == w.this && w.writesArgument(n.Func, i) {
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
		} else if whole.Type.IsReference() || isBuffer(whole.Type) { // the write goes to what a member points to
			return
		}
	}
	for i := 0; n.Var == w.this && i < len(flags); i++ {
		flags[i] = true
	}
}
