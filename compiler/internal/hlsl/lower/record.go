package lower

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Record is what a struct's declaration says beyond its type in the tree.
// One struct may serve as a variable, in a buffer and between stages, and each
// use takes other qualifiers from its members.
type Record struct {
	Plain       *types.Type
	Uniform     *types.Type // with the members' offsets and matrix orders; nil until the struct is complete
	Members     []Declared
	Defined     bool      // its definition has begun
	Base        *Record   // the one that has members
	Bases       []*Record // all that it names
	mark        int       // the last search that passed through
	Generations int       // of its bases
	size        int       // members, those of nested structs included
	depth       int       // levels of structs within it
}

const MaxStructDepth = 64

// CompleteStruct makes the types of a struct whose members have been checked.
func (p *Program) CompleteStruct(r *Record) {
	plain := r.Plain.Record
	plain.Fields = make([]types.Field, len(r.Members))
	seen := map[string]bool{}
	for i := range r.Members {
		m := &r.Members[i]
		p.checkMember(r, m)
		if seen[m.Name] && p.Rules.Strict {
			p.Errorf(m.Pos, "the struct already has a member '%s'", m.Name)
		} else if seen[m.Name] {
			p.Diags.Warnf(m.Pos, "this member is hidden by an earlier one that is also named '%s'", m.Name)
		}
		seen[m.Name] = i > 0 || r.Base == nil || !p.Rules.NestedBases
		plain.Fields[i] = types.Field{Name: m.Name, Pos: m.Pos, Type: m.Type, Qual: m.Qual.Temporary(), Tag: uint16(m.Flavor)}
		m.placeBits(&plain.Fields[i])
	}
	r.Uniform = r.Plain
	for i := range r.Members {
		field := p.uniformField(&r.Members[i], plain.Fields[i])
		if field == plain.Fields[i] {
			continue
		}
		if r.Uniform == r.Plain {
			r.Uniform = p.B.Struct(plain.Name, plain.Pos, plain.Fields)
			p.Records[r.Uniform.Record] = r
		}
		r.Uniform.Record.Fields[i] = field
	}
}

// uniformField returns the field of the member m as it is laid out in a buffer.
func (p *Program) uniformField(m *Declared, field types.Field) types.Field {
	field.Type = p.uniformType(m.Type)
	l := m.Qual.Layout()
	order := l.Matrix
	if m.Type.Base().IsMatrix() {
		order = cmp.Or(order, m.Pack)
	}
	if order != types.NoOrder || l.Offset.IsSet() {
		p.setLayout(&field.Qual, types.Layout{Matrix: order, Offset: l.Offset, Flags: l.Flags & types.ExplicitOffset})
	}
	return field
}

func (p *Program) checkMember(r *Record, m *Declared) {
	if m.Has(ModIn | ModOut) {
		p.Errorf(m.Pos, "only a parameter can be 'in' or 'out'")
	}
	if m.Type.Kind == types.RayQuery || m.Type.Kind == types.String {
		p.Fatalf(m.Pos, "a %s as the member of a struct is not supported", TypeName(m.Type))
	}
	p.NoteValue(m.Type)
	r.size++
	if nested := p.Records[m.Type.Record]; nested != nil {
		if !nested.Defined {
			p.RequireComplete(m)
		} else if nested.Uniform == nil {
			p.Fatalf(m.Pos, "a struct cannot contain itself")
		}
		r.size, r.depth = r.size+nested.size, max(r.depth, nested.depth+1)
	}
	if r.size > maxMembers || r.depth >= MaxStructDepth {
		p.Fatalf(m.Pos, "this struct is too large: the limit is %d members in all, and %d levels", maxMembers, MaxStructDepth)
	}
}

// uniformType returns t as it is laid out in a buffer.
func (p *Program) uniformType(t *types.Type) *types.Type {
	if r := p.Records[t.Record]; r != nil && r.Uniform != nil && r.Uniform.Record != t.Record {
		return t.WithBase(r.Uniform)
	}
	return t
}

// membersOf returns the declarations of a struct's members.
func (p *Program) membersOf(t *types.Type) []Declared { return p.Records[t.Record].Members }

// RequireComplete refuses a struct whose definition has not ended.
func (p *Program) RequireComplete(d *Declared) {
	if r := p.Records[d.Type.Record]; r != nil && r.Uniform == nil {
		p.Fatalf(d.Pos, "the struct '%s' is not complete here", d.Type.Record.Name)
	}
	p.weighType(d.Pos, d.Type)
}

// RecordOf returns the declaration of a struct, or nil for any other type.
func (p *Program) RecordOf(t *types.Type) *Record {
	if t.Kind != types.Struct || t.IsArray() {
		return nil
	}
	return p.Records[t.Record]
}

// FindMember returns the struct, r or a base, that has a member of a name, and the member's index there.
func (p *Program) FindMember(r *Record, name string) (*Record, int) {
	for ; r != nil; r = r.Base {
		first := 0
		if p.Rules.NestedBases && r.Base != nil {
			first = 1
		}
		for i := first; i < len(r.Members); i++ {
			if r.Members[i].Name == name {
				return r, i
			}
		}
	}
	return nil, 0
}

// BasePart returns the part of an object that is its base. It is a place only where bases are nested.
func (p *Program) BasePart(pos source.Pos, object *ast.Node, base *Record) *ast.Node {
	r := p.RecordOf(object.Type)
	if r == nil {
		r = p.RecordOf(p.Contents[object.Type.Record])
	}
	switch {
	case r == base:
		return object
	case len(base.Members) == 0:
		return p.filled(pos, base.Plain, 0)
	case p.Rules.NestedBases:
		return p.BasePart(pos, p.Member(pos, object, 0), base)
	}
	var s steps
	object = p.share(&s, object)
	parts := make([]*ast.Node, len(base.Members))
	for i := range parts {
		parts[i] = p.B.Member(pos, object, i)
	}
	p.expand(pos, len(parts))
	return p.then(pos, s, p.B.Aggregate(pos, base.Plain, types.Qualifier{}, parts...))
}

// IsBaseOf reports whether to is a base of the struct from.
func (p *Program) IsBaseOf(to, from *types.Type) bool {
	r, base := p.RecordOf(from), p.RecordOf(to)
	return r != nil && r != base && r.Generations > 0 && p.DerivesFrom(r, base)
}

// DerivesFrom reports whether base is r, or one of its bases at any remove.
func (p *Program) DerivesFrom(r, base *Record) bool {
	p.recordSearches++
	var reaches func(*Record) bool
	reaches = func(r *Record) bool {
		seen := r.mark == p.recordSearches
		r.mark = p.recordSearches
		return r == base || !seen && slices.ContainsFunc(r.Bases, reaches)
	}
	return r != nil && reaches(r)
}

// AddRecord returns a struct that has no members yet.
func (p *Program) AddRecord(name string, pos source.Pos) *Record {
	r := Keep(&p.recordSlab, Record{Plain: p.B.Struct(name, pos, nil)})
	p.Records[r.Plain.Record] = r
	return r
}
