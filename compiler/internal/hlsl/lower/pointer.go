package lower

import (
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file has vk::BufferPointer (hlsl-specs, proposal 10), vk::RawBufferLoad and vk::RawBufferStore.
// Each points to a block whose one member is the value.

const pointeeField = "value"

type pointerKey struct {
	name   string
	record *types.Record
	align  int
}

// PointerType takes the pointee, and perhaps an alignment.
func (p *Program) PointerType(args []Argument) *types.Type {
	align := 0
	if len(args) > 1 {
		align = p.alignment(args[1].Value)
	}
	return p.pointerTo(&args[0].Declared, align)
}

func (p *Program) alignment(n *ast.Node) int {
	align := p.RequireInt(n, "an alignment")
	if align < 1 || align&(align-1) != 0 {
		p.Fatalf(n.Pos, "an alignment must be a power of two")
	}
	return align
}

// pointerTo returns a pointer type. An alignment of 0 is that of the widest scalar of the pointee, which may not be complete yet.
func (p *Program) pointerTo(pointee *Declared, align int) *types.Type {
	key := pointerKey{name: p.Spelling(pointee), align: align}
	if r := p.Records[pointee.Type.Record]; r != nil {
		key.record = r.Plain.Record
	}
	if t := p.pointers[key]; t != nil {
		return t
	}
	q, name := p.blockQualifier(&Declared{Role: rwStructuredBuffer, Pack: pointee.Pack}), "BufferPointer<"+p.Spelling(pointee)
	l := p.B.EditLayout(&q)
	if l.Flags |= types.BufferReference; align > 0 {
		l.ReferenceAlign, name = types.Some(align), name+", "+strconv.Itoa(align)
	}
	t := types.ReferenceTo(&types.Referent{Block: types.BlockOf(&types.Record{Name: name + ">", Pos: pointee.Pos}), Qual: q})
	Put(&p.pointers, key, t)
	Put(&p.Pointees, t.Referent, *pointee)
	p.referents = append(p.referents, t.Referent)
	return t
}

func (p *Program) completePointer(r *types.Referent, pos source.Pos) {
	if block := r.Block.Record; block.Fields == nil {
		d := p.Pointees[r]
		d.Name, d.Pos, d.Modifiers = pointeeField, pos, 0
		block.Fields = []types.Field{p.blockField(&d, r.Qual)}
		p.checkBlock(block, []Declared{d}, r.Qual)
		if l := p.B.EditLayout(&r.Qual); !l.ReferenceAlign.IsSet() {
			l.ReferenceAlign = types.Some(NaturalExtent(d.Type).Align)
		}
	}
}

func (p *Program) finishPointers() {
	for _, r := range p.referents {
		p.completePointer(r, r.Block.Record.Pos)
	}
}

// Pointee returns pointer.Get().
func (p *Program) Pointee(pos source.Pos, pointer *ast.Node) *ast.Node {
	p.completePointer(pointer.Type.Referent, pos)
	n := p.B.Member(pos, pointer, 0)
	return Flavored(n, Flavor(n.Field().Tag))
}

// castPointer converts between pointers, or between a pointer and its address.
func (p *Program) castPointer(pos source.Pos, to *types.Type, n *ast.Node) *ast.Node {
	address := types.Of(types.Uint64)
	switch from := n.Type; {
	case from.IsReference() && to.IsBasic() && !to.Kind.IsFloat():
		return p.Convert(p.B.Node(ast.OpPointerToUint64, pos, address, n), to, types.Qualifier{})
	case to.IsReference() && from.IsScalarOrVector1() && from.Kind.IsInteger():
		return p.B.Node(ast.OpUint64ToPointer, pos, to, p.argument(n, address))
	}
	return p.Errorf(pos, "cannot cast %s to %s; a pointer converts to uint64_t and back, or by vk::reinterpret_pointer_cast", TypeName(n.Type), TypeName(to))
}

func (p *Program) lowerPointerCast(s *site) *ast.Node {
	if len(s.args) != 1 || !s.args[0].Type.IsReference() || len(s.typeArgs) == 0 || len(s.typeArgs) > 2 {
		return nil
	}
	from, to := s.args[0].Type, p.PointerType(s.typeArgs)
	p.completePointer(from.Referent, s.pos)
	p.completePointer(to.Referent, s.pos)
	source, target := p.Pointees[from.Referent].Type, p.Pointees[to.Referent].Type
	switch {
	case to.Referent.Alignment() > from.Referent.Alignment():
		return p.Errorf(s.pos, "a cast cannot raise the alignment of a pointer from %d to %d", from.Referent.Alignment(), to.Referent.Alignment())
	case s.name == "vk::static_pointer_cast" && !types.Identical(source, target) && !p.IsBaseOf(target, source):
		return p.Errorf(s.pos, "%s is no base of %s; use vk::reinterpret_pointer_cast", TypeName(target), TypeName(source))
	}
	return p.castPointer(s.pos, to, p.castPointer(s.pos, types.Of(types.Uint64), s.args[0]))
}

// lowerRawAccess takes an address, the value if it stores one, and optionally an alignment.
func (p *Program) lowerRawAccess(s *site) *ast.Node {
	needed, align, d := 1, wordSize, Declared{Pos: s.pos, Type: types.UintType}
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
		d = s.typeArgs[0].Declared
	} else if needed > 1 {
		d = p.DeclaredAs(s.args[1])
	}
	p.RequireComplete(&d)
	pointer := p.castPointer(s.pos, p.pointerTo(&d, max(align, NaturalExtent(d.Type).Align)), s.args[0])
	switch {
	case pointer.IsInvalid():
		return pointer
	case needed > 1:
		return p.Sequence(s.pos, p.Assign(s.pos, ast.OpAssign, p.Pointee(s.pos, pointer), s.args[1]))
	}
	return p.Pointee(s.pos, pointer)
}
