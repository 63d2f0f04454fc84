package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Assign returns a simple or compound assignment.
func (p *Program) Assign(pos source.Pos, op ast.Op, target, value *ast.Node) *ast.Node {
	if ast.AnyInvalid(target, value) || !p.checkWritable(pos, target) {
		return p.B.Invalid(pos)
	}
	switch {
	case isTexel(target):
		return p.assignTexel(pos, op, target, value)
	case p.meshOutputOf(target) != nil:
		return p.assignMeshOutput(pos, op, target, value)
	case p.scattered[target] != nil:
		return p.assignScattered(pos, op, target, value)
	}
	return p.Store(pos, op, target, value)
}

// Store assigns to a variable or a part of one.
func (p *Program) Store(pos source.Pos, op ast.Op, target, value *ast.Node) *ast.Node {
	if op == ast.OpAssign {
		if from := p.gathered[value]; from != nil && types.Identical(target.Type, value.Type) && isRepeatable(target) {
			return p.Sequence(pos, p.copyPieces(nil, pos, target, from)...)
		}
		switch {
		case !p.Convertible(pos, value, target.Type):
			return p.B.Invalid(pos)
		case target.Type.Kind == types.Block && (!target.Type.IsArray() || value.Root().Qual.Storage.IsUniformOrBuffer()):
			return p.moveBuffer(pos, target, value)
		}
		return p.move(pos, target, value)
	}
	if isDirectUpdate(op, target.Type, value.Type) {
		if n := p.B.Assign(pos, op, target, value); n != nil {
			return n
		}
	}
	var s steps
	target = p.shareTarget(&s, target)
	return p.then(pos, s, p.move(pos, target, p.Binary(pos, op.Operation(), target, value)))
}

func (p *Program) Convertible(pos source.Pos, value *ast.Node, to *types.Type) bool {
	if to.Kind == types.Block && to.IsArray() && value.Type.IsUnsized() || to.Kind == types.RayQuery {
		p.Errorf(pos, "%s cannot be copied", TypeName(to))
		return false
	}
	ok := value.IsInvalid() || to.IsInvalid() || IsConvertible(value.Type, to) || p.IsBaseOf(to, value.Type) || p.AreAlike(value.Type, to) ||
		p.resolver.Conversion(pos, value.Type, to) != nil
	if !ok {
		p.Errorf(pos, "cannot convert %s to %s", p.ObjectName(value), p.Spelling(&Declared{Type: to}))
	}
	return ok
}

// isDirectUpdate reports whether a compound assignment may convert its value
// to the target's type first, and so is one operator of the tree.
func isDirectUpdate(op ast.Op, target, value *types.Type) bool {
	switch {
	case !target.IsBasic() || !value.IsBasic() || !target.Kind.IsNumeric():
		return false
	case value.Kind.IsFloat() && !target.Kind.IsFloat():
		return false
	case (op == ast.OpDivAssign || op == ast.OpModAssign) && target.Kind.IsInteger():
		return value.Kind.Bits() <= target.Kind.Bits() && (!value.Kind.IsUnsigned() || !target.Kind.IsSigned())
	case op.IsShift():
		return value.Components() == 1 || value.Components() == target.Components()
	}
	return op != ast.OpMulAssign || !value.IsMatrix()
}

func (p *Program) increment(pos source.Pos, op ast.Op, target *ast.Node) *ast.Node {
	switch {
	case !p.checkWritable(pos, target):
		return p.B.Invalid(pos)
	case p.meshOutputOf(target) != nil:
		return p.assignMeshOutput(pos, op, target, nil)
	case isTexel(target):
		return p.incrementTexel(pos, op, target)
	case p.scattered[target] != nil:
		s, components := p.stepsBefore(target)
		p.scattered[components], target = p.scattered[target], components
		old := p.save(&s, pos, "old", target)
		changed := p.save(&s, pos, "changed", old)
		p.add(&s, p.B.Unary(pos, op, changed), p.assignScattered(pos, ast.OpAssign, target, changed))
		if op == ast.OpPostIncrement || op == ast.OpPostDecrement {
			changed = old
		}
		return p.then(pos, s, changed)
	}
	return p.B.Unary(pos, op, target)
}

// checkWritable reports whether n can be assigned to, and an error if not.
func (p *Program) checkWritable(pos source.Pos, n *ast.Node) bool {
	problem := p.WhyReadOnly(n)
	if problem != "" {
		p.Errorf(pos, "cannot write to %s", problem)
	}
	return problem == ""
}

func (p *Program) WhyReadOnly(n *ast.Node) string {
	if components := p.scattered[n]; components != nil {
		n = components[0]
	}
	name := ""
	for ; n.Op.IsAccess(); n = n.Args[0] {
		if n.Op == ast.OpSwizzle && n.Swizzle.Repeats() {
			return "a swizzle that repeats a component"
		}
		if n.Op == ast.OpMember {
			name = n.Field().Name
		}
		switch whole := n.Args[0]; {
		case whole.Type.IsReference():
			return ""
		case IsBuffer(whole.Type) && p.SharedBlocks[whole.Type.Record].qual.Has(types.NonWritable):
			if v := whole.Root().Var; v != nil {
				return "the read-only buffer '" + v.Name + "'"
			}
			return "a read-only buffer"
		case IsBuffer(whole.Type):
			return ""
		}
	}
	switch {
	case n.Op == ast.OpImageLoad:
		return ""
	case n.Op == ast.OpTextureFetch:
		return "a read-only texture; declare it with RW before its type"
	case n.IsConstant():
		return "a constant"
	case n.Op != ast.OpSymbol:
		return "the value of an expression"
	case !n.Var.Anonymous:
		name = n.Var.Name
	}
	switch q := n.Var.Qual; {
	case n.Type.Kind == types.Block && name == n.Var.Name && q.Storage == types.Buffer && !q.Has(types.NonWritable) && IsBuffer(n.Type.Base()):
		return "the buffer '" + name + "' itself; assign to its contents, or to a local buffer"
	case p.Current != nil && p.Current.IsConst && p.Rules.Strict && p.Current.ImplicitThis && n.Var == p.Current.Params[0]:
		return "the object of a const method"
	case q.Storage == types.Uniform:
		return "the uniform '" + name + "'; a global that the shader changes must be static"
	case q.Storage == types.Buffer && (q.Has(types.NonWritable) || q.Layout().Has(types.ShaderRecord)):
		return "the read-only buffer '" + name + "'"
	case q.IsConstant() || q.Storage == types.ReadOnly || q.Storage == types.HitAttribute || q.Storage.IsInput() || p.Constants[n.Var]:
		return "the constant '" + name + "'"
	}
	return ""
}

// assignScattered assigns to a matrix swizzle, one component at a time.
func (p *Program) assignScattered(pos source.Pos, op ast.Op, target, value *ast.Node) *ast.Node {
	s, old := p.stepsBefore(target)
	if op != ast.OpAssign {
		value = p.Binary(pos, op.Operation(), old, value)
	}
	if value = p.ConvertOrReport(value, target.Type, types.Qualifier{}); value.IsInvalid() {
		return value
	}
	if value.Op != ast.OpSymbol {
		value = p.save(&s, pos, "intermVec", value)
	}
	for i, component := range p.scattered[target] {
		p.add(&s, p.move(pos, component, p.part(pos, value, i)))
	}
	return p.then(pos, s, value)
}

// isTexel reports whether n is a texel of a writable texture, or a part of one.
func isTexel(n *ast.Node) bool { return n.Root().Op == ast.OpImageLoad }

// writtenVariable returns the variable or texture that an assignment to n changes.
func writtenVariable(n *ast.Node) *ast.Var {
	if isTexel(n) {
		n = n.Root().Args[0]
	}
	return n.Root().Var
}

func (p *Program) storeTexel(pos source.Pos, image, coordinate, texel *ast.Node) *ast.Node {
	return p.B.Statement(ast.OpImageStore, pos, image, coordinate, texel)
}

func (p *Program) assignTexel(pos source.Pos, op ast.Op, target, value *ast.Node) *ast.Node {
	load := target.Root()
	image, coordinate := load.Args[0], load.Args[1]
	var s steps
	var texel *ast.Node
	target = p.shareTarget(&s, target)
	switch {
	case op != ast.OpAssign || target.Type != load.Type:
		image, coordinate, texel = p.readTexel(&s, pos, load, "storeTemp")
		p.add(&s, p.Store(pos, op, p.rebase(target, texel), value))
	case target == load && value.Op == ast.OpSymbol && value.Type == load.Type:
		texel = value
	default:
		texel = p.temporary(pos, "storeTemp", load.Type)
		p.add(&s, p.Store(pos, op, p.rebase(target, texel), value))
	}
	p.add(&s, p.storeTexel(pos, image, coordinate, texel))
	if target.Type != load.Type {
		texel = p.rebase(target, texel)
	}
	return p.then(pos, s, texel)
}

// readTexel loads a texel into a variable, in a way that lets it be stored back.
func (p *Program) readTexel(s *steps, pos source.Pos, load *ast.Node, name string) (image, coordinate, texel *ast.Node) {
	image, coordinate = p.shareTarget(s, load.Args[0]), p.save(s, pos, "coordTemp", load.Args[1])
	return image, coordinate, p.save(s, pos, name, p.B.Node(ast.OpImageLoad, pos, load.Type, image, coordinate))
}

func (p *Program) incrementTexel(pos source.Pos, op ast.Op, target *ast.Node) *ast.Node {
	var s steps
	isPost := op == ast.OpPostIncrement || op == ast.OpPostDecrement
	name := "storeTemp"
	if isPost {
		name = "storeTempPre"
	}
	target = p.shareTarget(&s, target)
	image, coordinate, result := p.readTexel(&s, pos, target.Root(), name)
	changed := result
	if isPost {
		changed = p.save(&s, pos, "storeTempPost", result)
	}
	p.add(&s, p.B.Unary(pos, op, p.rebase(target, changed)), p.storeTexel(pos, image, coordinate, changed))
	return p.then(pos, s, p.rebase(target, result))
}

// storageOf returns the memory that a place lies in.
func (*Program) storageOf(n *ast.Node) types.Storage {
	for ; n.Op.IsAccess(); n = n.Args[0] {
		if whole := n.Args[0].Type; whole.IsReference() || IsBuffer(whole) {
			return types.Buffer
		}
	}
	return n.Qual.Storage
}
