package glsl

// This file parses structs, and the member lists that they share with blocks.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Checks walk a type's members, and those of the structs within it. These
// limits keep that cheap, where structs that each hold two of the last would not be.
const (
	maxMembers       = 16383 // of one struct or block, as in SPIR-V
	maxStructDepth   = 255   // likewise
	maxNestedMembers = 1 << 16
	maxMembersInAll  = 1 << 22 // summed over a file's declarations, and its uses of large structs
	largeStruct      = 1 << 10
)

// records is the state of parsing structs and blocks.
type records struct {
	openRecords    int // member lists being parsed
	recordSizes    map[*types.Record]recordSize
	membersInAll   int
	laidOutStructs map[recordLayout]*types.Type
}

// A recordSize counts the members and the levels of a struct, with those of the structs within it.
type recordSize struct{ members, depth int }

// chargeType counts a declaration of type t against maxMembersInAll.
func (p *parser) chargeType(pos source.Pos, t *types.Type) {
	if t.Record == nil {
		return
	}
	if p.membersInAll += p.recordSizes[t.Record].members; p.membersInAll > maxMembersInAll {
		p.fatalf(pos, "the shader has too many large structs: the limit is %d members in all", maxMembersInAll)
	}
}

// chargeUse is chargeType for an operand, which counts only if it is a large struct.
func (p *parser) chargeUse(pos source.Pos, t *types.Type) {
	if p.membersInAll > largeStruct && t.Kind == types.Struct && p.recordSizes[t.Record].members > largeStruct {
		p.chargeType(pos, t)
	}
}

func (p *parser) measureRecord(r *types.Record) {
	size := recordSize{members: len(r.Fields), depth: 1}
	for i := range r.Fields {
		if inner := r.Fields[i].Type.Record; inner != nil {
			size.members += p.recordSizes[inner].members
			size.depth = max(size.depth, p.recordSizes[inner].depth+1)
		}
	}
	switch {
	case size.depth > maxStructDepth:
		p.fatalf(r.Pos, "structs are nested too deeply: the limit is %d levels", maxStructDepth)
	case size.members > maxNestedMembers:
		p.fatalf(r.Pos, "this type is too large: the limit is %d members, with those of the structs in it", maxNestedMembers)
	case p.recordSizes == nil:
		p.recordSizes = map[*types.Record]recordSize{}
	}
	p.recordSizes[r] = size
}

// structSpecifier parses "struct Name { ... }", and declares the name.
func (p *parser) structSpecifier() *types.Type {
	keyword := p.next()
	if p.openRecords > 0 {
		p.errorf(keyword, "a struct cannot be defined inside a struct or block: define it before")
	}
	r := &types.Record{Pos: keyword}
	if p.tok.Kind != pp.LBrace {
		r.Name, r.Pos = p.identifier()
	}
	p.memberList(r)
	for i := range r.Fields {
		p.checkStructMember(&r.Fields[i])
	}
	t := types.StructOf(r)
	if r.Name != "" {
		p.declare(sema.Symbol{Kind: sema.TypeName, Name: r.Name, Pos: r.Pos, Type: t})
	}
	return t
}

func (p *parser) checkStructMember(f *types.Field) {
	p.requireLengths(f.Pos, f.Type)
	const forbidden = types.InterpolationFlags | types.AuxiliaryFlags | types.MemoryFlags | types.Invariant
	if f.Qual.Storage > types.Global || f.Qual.Has(forbidden) || f.Qual.Layout().IsPresent() {
		p.errorf(f.Pos, "the member '%s' can have no qualifier but a precision: qualify the variable or block that holds the struct", f.Name)
		f.Qual.SetLayout(nil)
	}
}

// memberList parses "{ ... }" into r.
func (p *parser) memberList(r *types.Record) {
	p.openRecords++
	p.expect(pp.LBrace)
	for more := true; more; more = p.tok.Kind != pp.RBrace {
		p.memberDeclaration(r)
	}
	p.openRecords--
	p.checkMemberNames(r)
	p.measureRecord(r)
	p.next()
}

func (p *parser) memberDeclaration(r *types.Record) {
	t := p.specifiedType(p.qualifierList())
	if t.present {
		p.rejectModes(&t.qualifiers)
		if t.Has(types.NonUniform | types.Patch) {
			p.errorf(t.pos, "a member cannot be patch or nonuniformEXT")
			t.Flags &^= types.NonUniform | types.Patch
		}
		p.fixStorage(t.pos, &t.qualifiers)
	}
	if p.es {
		p.requireLengths(t.typePos, t.typ)
	}
	p.completeType(&t)
	for more := true; more; more = p.accept(pp.Comma) {
		f := types.Field{Qual: t.Qualifier}
		f.Name, f.Pos = p.identifier()
		if f.Type = p.arraySuffix(ownArrays(t.typ)); p.rejectVoid(f.Pos, f.Name, f.Type) {
			f.Type = types.InvalidType
		}
		p.chargeType(f.Pos, f.Type)
		if r.Fields = append(r.Fields, f); len(r.Fields) > maxMembers {
			p.fatalf(f.Pos, "too many members: the limit is %d", maxMembers)
		}
	}
	p.expect(pp.Semicolon)
}

func (p *parser) checkMemberNames(r *types.Record) {
	first := make(map[string]source.Pos, len(r.Fields))
	for i := range r.Fields {
		f := &r.Fields[i]
		if pos, taken := first[f.Name]; taken {
			p.errorf(f.Pos, "there is already a member '%s'", f.Name).Notef(pos, "it is declared here")
		} else {
			first[f.Name] = f.Pos
		}
	}
}

// rejectVoid reports whether t is void, which is an error.
func (p *parser) rejectVoid(pos source.Pos, name string, t *types.Type) bool {
	if t.Kind == types.Void {
		p.errorf(pos, "'%s' cannot be of type void", name)
	}
	return t.Kind == types.Void
}

// A recordLayout is a struct as the blocks of one layout hold it.
type recordLayout struct {
	record  *types.Record
	matrix  types.MatrixOrder
	packing types.Packing
}

// laidOut returns t with a block's matrix order and packing on the members, of
// the structs within it, that they matter to.
func (p *parser) laidOut(t *types.Type, matrix types.MatrixOrder, packing types.Packing) *types.Type {
	if t.Record == nil || matrix == types.NoOrder && packing == types.NoPacking {
		return t
	}
	key := recordLayout{t.Record, matrix, packing}
	base := p.laidOutStructs[key]
	if base == nil {
		r := *t.Record
		r.Fields, base = slices.Clone(r.Fields), t.Base()
		changed := false
		for i := range r.Fields {
			f, l := &r.Fields[i], types.Layout{Packing: packing}
			if f.Type.Record != nil || f.Type.Base().IsMatrix() {
				l.Matrix = matrix
			}
			if f.Type.Shape > types.Vector || f.Type.Record != nil {
				inheritLayout(f.Qual.EditLayout(), &l)
				f.Type, changed = p.laidOut(f.Type, matrix, packing), changed || l != types.Layout{}
			}
		}
		if changed {
			base, p.recordSizes[&r] = types.StructOf(&r), p.recordSizes[t.Record]
		}
		if p.laidOutStructs == nil {
			p.laidOutStructs = map[recordLayout]*types.Type{}
		}
		p.laidOutStructs[key] = base
	}
	return t.WithBase(base)
}
