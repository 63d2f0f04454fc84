package hlsl

import (
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file has vk::BufferPointer (hlsl-specs, proposal 10), vk::RawBufferLoad and vk::RawBufferStore.
// Each points to a block whose one member is the value.

const pointeeField = "value"

func (p *program) pointerType(args []*syntax.Expr) *types.Type {
	pointee, align := p.elementType(args[0]), 0
	if len(args) > 1 {
		align = p.alignment(p.expr(args[1]))
	}
	return p.pointerTo(&pointee, align)
}

func (p *program) alignment(n *ast.Node) int {
	align := p.requireInt(n, "an alignment")
	if align < 1 || align&(align-1) != 0 {
		p.fatalf(n.Pos, "an alignment must be a power of two")
	}
	return align
}

// pointerTo returns a pointer type. An alignment of 0 is that of the widest scalar of the pointee, which may not be complete yet.
func (p *program) pointerTo(pointee *declared, align int) *types.Type {
	key := p.keyOf([]argument{{declared: *pointee}}) + strconv.Itoa(align)
	if t := p.pointers[key]; t != nil {
		return t
	}
	q, name := p.blockQualifier(&declared{role: rwStructuredBuffer, pack: pointee.pack}), "BufferPointer<"+p.spelling(pointee)
	l := p.b.EditLayout(&q)
	if l.Flags |= types.BufferReference; align > 0 {
		l.ReferenceAlign, name = types.Some(align), name+", "+strconv.Itoa(align)
	}
	t := types.ReferenceTo(&types.Referent{Block: types.BlockOf(&types.Record{Name: name + ">", Pos: pointee.pos}), Qual: q})
	put(&p.pointers, key, t)
	put(&p.pointees, t.Referent, *pointee)
	p.referents = append(p.referents, t.Referent)
	return t
}

func (p *program) completePointer(r *types.Referent, pos source.Pos) {
	if block := r.Block.Record; block.Fields == nil {
		d := p.pointees[r]
		d.name, d.pos, d.keywords = pointeeField, pos, 0
		block.Fields = []types.Field{p.blockField(&d, r.Qual)}
		p.checkBlock(block, []declared{d}, r.Qual)
		if l := p.b.EditLayout(&r.Qual); !l.ReferenceAlign.IsSet() {
			l.ReferenceAlign = types.Some(naturalExtent(d.typ).Align)
		}
	}
}

func (p *program) finishPointers() {
	for _, r := range p.referents {
		p.completePointer(r, r.Block.Record.Pos)
	}
}

// pointee returns pointer.Get().
func (p *program) pointee(pos source.Pos, pointer *ast.Node) *ast.Node {
	p.completePointer(pointer.Type.Referent, pos)
	n := p.b.Member(pos, pointer, 0)
	return flavored(n, flavor(n.Field().Tag))
}

// castPointer converts between pointers, or between a pointer and its address.
func (p *program) castPointer(pos source.Pos, to *types.Type, n *ast.Node) *ast.Node {
	address := types.Of(types.Uint64)
	switch from := n.Type; {
	case from.IsReference() && to.IsBasic() && !to.Kind.IsFloat():
		return p.convert(p.b.Node(ast.OpPointerToUint64, pos, address, n), to, types.Qualifier{})
	case to.IsReference() && from.IsScalarOrVector1() && from.Kind.IsInteger():
		return p.b.Node(ast.OpUint64ToPointer, pos, to, p.argument(n, address))
	}
	return p.errorf(pos, "cannot cast %s to %s; a pointer converts to uint64_t and back, or by vk::reinterpret_pointer_cast", TypeName(n.Type), TypeName(to))
}

func (p *program) lowerPointerCast(s *site) *ast.Node {
	if len(s.args) != 1 || !s.args[0].Type.IsReference() || len(s.typeArgs) == 0 || len(s.typeArgs) > 2 {
		return nil
	}
	from, to := s.args[0].Type, p.pointerType(s.typeArgs)
	p.completePointer(from.Referent, s.pos)
	p.completePointer(to.Referent, s.pos)
	source, target := p.pointees[from.Referent].typ, p.pointees[to.Referent].typ
	switch {
	case to.Referent.Alignment() > from.Referent.Alignment():
		return p.errorf(s.pos, "a cast cannot raise the alignment of a pointer from %d to %d", from.Referent.Alignment(), to.Referent.Alignment())
	case s.name == "vk::static_pointer_cast" && !types.Identical(source, target) && !p.isBaseOf(target, source):
		return p.errorf(s.pos, "%s is no base of %s; use vk::reinterpret_pointer_cast", TypeName(target), TypeName(source))
	}
	return p.castPointer(s.pos, to, p.castPointer(s.pos, types.Of(types.Uint64), s.args[0]))
}

// lowerRawAccess takes an address, the value if it stores one, and optionally an alignment.
func (p *program) lowerRawAccess(s *site) *ast.Node {
	needed, align, d := 1, wordSize, declared{pos: s.pos, typ: types.UintType}
	if s.name == "vk::RawBufferStore" {
		needed++
	}
	if len(s.args) < needed || len(s.args) > needed+1 || len(s.typeArgs) > 1 {
		return nil
	}
	if len(s.args) > needed {
		align = p.alignment(s.args[needed])
	}
	if len(s.typeArgs) > 0 {
		d = p.elementType(s.typeArgs[0])
	} else if needed > 1 {
		d = p.declaredAs(s.args[1])
	}
	p.requireComplete(&d)
	pointer := p.castPointer(s.pos, p.pointerTo(&d, max(align, naturalExtent(d.typ).Align)), s.args[0])
	switch {
	case pointer.IsInvalid():
		return pointer
	case needed > 1:
		return p.sequence(s.pos, p.assign(s.pos, ast.OpAssign, p.pointee(s.pos, pointer), s.args[1]))
	}
	return p.pointee(s.pos, pointer)
}
