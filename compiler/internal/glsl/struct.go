package glsl

// This file parses structs, and the member lists that they share with blocks.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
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
	manyDimensions   = 4
	maxDeclarations  = 1 << 20
)

// wideRecord is the number of members above which a map finds them faster than a search.
const wideRecord = 32

// records is the state of parsing structs and blocks.
type records struct {
	openRecords    int           // member lists being parsed
	pendingFields  []types.Field // a stack of their members so far
	membersInAll   int
	declarations   int
	nestedSizes    ast.Map[*types.Record, recordSize] // of those that hold structs
	memberIndices  map[*types.Record]map[string]int   // of the wide ones
	laidOutStructs ast.Map[recordLayout, *types.Type]
}

// A recordSize counts the members and the levels of a struct, with those of the structs within it.
type recordSize struct{ members, depth int }

func (p *parser) sizeOf(r *types.Record) recordSize {
	if size, ok := p.nestedSizes.Find(r); ok {
		return size
	}
	return recordSize{members: len(r.Fields), depth: 1}
}

// chargeDeclaration counts a variable, member, parameter or function of type t.
func (p *parser) chargeDeclaration(pos source.Pos, t *types.Type) {
	if p.declarations++; p.declarations > maxDeclarations {
		p.fatalf(pos, "the shader declares too many variables, members and functions: the limit is %d", maxDeclarations)
	}
	if t.Record != nil || t.IsArray() {
		p.chargeType(pos, t)
	}
}

// chargeType counts t against maxMembersInAll, with each dimension as a member.
func (p *parser) chargeType(pos source.Pos, t *types.Type) {
	if t.Record != nil {
		p.membersInAll += p.sizeOf(t.Record).members
	}
	if p.membersInAll += t.Rank(); p.membersInAll > maxMembersInAll {
		p.fatalf(pos, "the shader has too many large structs and arrays: the limit is %d members in all", maxMembersInAll)
	}
}

// chargeUse is chargeType for an operand, which counts only if it is a large struct or has many dimensions.
func (p *parser) chargeUse(pos source.Pos, t *types.Type) {
	if p.membersInAll > largeStruct && t.Kind == types.Struct && p.sizeOf(t.Record).members > largeStruct || t.Rank() > manyDimensions {
		p.chargeType(pos, t)
	}
}

func (p *parser) measureRecord(r *types.Record) {
	size := recordSize{members: len(r.Fields), depth: 1}
	for i := range r.Fields {
		if inner := r.Fields[i].Type.Record; inner != nil {
			size.members += p.sizeOf(inner).members
			size.depth = max(size.depth, p.sizeOf(inner).depth+1)
		}
	}
	switch {
	case size.depth > maxStructDepth:
		p.fatalf(r.Pos, "structs are nested too deeply: the limit is %d levels", maxStructDepth)
	case size.members > maxNestedMembers:
		p.fatalf(r.Pos, "this type is too large: the limit is %d members, with those of the structs in it", maxNestedMembers)
	case size.depth > 1:
		p.nestedSizes.Put(r, size)
	}
}

// structSpecifier parses "struct Name { ... }", and declares the name.
func (p *parser) structSpecifier() *types.Type {
	keyword := p.next()
	if p.openRecords > 0 {
		p.errorf(keyword, "a struct cannot be defined inside a struct or block: define it before")
	}
	name, pos := "", keyword
	if p.tok.Kind != pp.LBrace {
		name, pos = p.identifier()
		p.checkReservedPrefix(pos, name)
	}
	t := p.memberList(name, pos)
	r := t.Record
	for i := range r.Fields {
		p.checkStructMember(&r.Fields[i])
	}
	if r.Name != "" {
		p.declare(sema.Symbol{Kind: sema.TypeName, Name: r.Name, Pos: r.Pos, Type: t})
	}
	return t
}

func (p *parser) checkStructMember(f *types.Field) {
	p.requireLengths(f.Pos, f.Type)
	p.checkReservedPrefix(f.Pos, f.Name)
	const forbidden = types.InterpolationFlags | types.AuxiliaryFlags | types.MemoryFlags | types.Invariant
	if f.Qual.Storage > types.Global || f.Qual.Has(forbidden) || f.Qual.Layout().IsPresent() {
		p.errorf(f.Pos, "the member '%s' can have no qualifier but a precision: qualify the variable or block that holds the struct", f.Name)
		f.Qual.SetLayout(nil)
	}
}

// memberList parses "{ ... }", and returns the struct of those members.
func (p *parser) memberList(name string, pos source.Pos) *types.Type {
	p.openRecords++
	p.expect(pp.LBrace)
	start, first, whole := len(p.pendingFields), p.tok.Pos, true
	for more := true; more; more = p.tok.Kind != pp.RBrace {
		failed := p.attempt(inMember, func(p *parser) *ast.Node {
			p.memberDeclaration(start)
			return nil
		})
		if whole = whole && failed == nil; !whole && p.tok.Kind != pp.RBrace && p.lacksClosingBrace(first) {
			p.abandon()
		}
	}
	if !whole {
		p.next()
		p.abandon()
	}
	t := p.b.Struct(name, pos, p.pendingFields[start:])
	p.pendingFields = p.pendingFields[:start]
	p.openRecords--
	p.checkMemberNames(t.Record)
	p.measureRecord(t.Record)
	p.next()
	return t
}

// memberDeclaration adds to the pending fields, of which those from start on are of this list.
func (p *parser) memberDeclaration(start int) {
	var t qualifiedType
	if q := p.qualifierList(); p.atInlineReference(&q) {
		t = p.inlineReference(q)
	} else {
		t = p.specifiedType(q)
	}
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
		p.chargeDeclaration(f.Pos, f.Type)
		if p.pendingFields = append(p.pendingFields, f); len(p.pendingFields)-start > maxMembers {
			p.fatalf(f.Pos, "too many members: the limit is %d", maxMembers)
		}
	}
	p.expect(pp.Semicolon)
}

func (p *parser) checkMemberNames(r *types.Record) {
	for i := range r.Fields {
		f := &r.Fields[i]
		if first := p.memberIndex(r, f.Name); first != i {
			p.errorf(f.Pos, "there is already a member '%s'", f.Name).Notef(r.Fields[first].Pos, "it is declared here")
		}
	}
}

// memberIndex is r.Index(name), at a cost that does not grow with r.
func (p *parser) memberIndex(r *types.Record, name string) int {
	if len(r.Fields) <= wideRecord {
		return r.Index(name)
	}
	indices := p.memberIndices[r]
	if indices == nil {
		indices = make(map[string]int, len(r.Fields))
		for i := len(r.Fields) - 1; i >= 0; i-- {
			indices[r.Fields[i].Name] = i
		}
		put(&p.memberIndices, r, indices)
	}
	if i, ok := indices[name]; ok {
		return i
	}
	return -1
}

// rejectVoid reports whether t is void, which is an error.
func (p *parser) rejectVoid(pos source.Pos, name string, t *types.Type) bool {
	if t.Kind == types.Void {
		p.errorf(pos, "'%s' cannot be of type void", name)
	}
	return t.Kind == types.Void
}
