package hlsl

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A record is what a struct's declaration says beyond its type in the tree.
// One struct may serve as a variable, in a buffer and between stages, and each
// use takes other qualifiers from its members.
type record struct {
	plain       *types.Type
	uniform     *types.Type // with the members' offsets and matrix orders; nil until the struct is complete
	members     []declared
	space       *namespace
	defined     bool       // its definition has begun
	base        *record    // the one that has members
	generations int        // of its bases
	origin      *template  // if it is an instance of one,
	args        []argument // with these
	size        int        // members, those of nested structs included
	depth       int        // levels of structs within it
}

const maxStructDepth = 64

// completeStruct makes the types of a struct whose members have been checked.
func (p *program) completeStruct(r *record) {
	plain := r.plain.Record
	plain.Fields = make([]types.Field, len(r.members))
	seen := map[string]bool{}
	for i := range r.members {
		m := &r.members[i]
		p.checkMember(r, m)
		if seen[m.name] && p.rules.strict {
			p.errorf(m.pos, "the struct already has a member '%s'", m.name)
		} else if seen[m.name] {
			p.diags.Warnf(m.pos, "this member is hidden by an earlier one that is also named '%s'", m.name)
		}
		seen[m.name] = i > 0 || r.base == nil || !p.rules.nestedBases
		plain.Fields[i] = types.Field{Name: m.name, Pos: m.pos, Type: m.typ, Qual: m.qual.Temporary(), Tag: uint16(m.flavor), Width: m.width}
	}
	r.uniform = r.plain
	for i := range r.members {
		field := p.uniformField(&r.members[i], plain.Fields[i])
		if field == plain.Fields[i] {
			continue
		}
		if r.uniform == r.plain {
			r.uniform = p.b.Struct(plain.Name, plain.Pos, plain.Fields)
			p.records[r.uniform.Record] = r
		}
		r.uniform.Record.Fields[i] = field
	}
}

// uniformField returns the field of the member m as it is laid out in a buffer.
func (p *program) uniformField(m *declared, field types.Field) types.Field {
	field.Type = p.uniformType(m.typ)
	l := m.qual.Layout()
	order := l.Matrix
	if m.typ.Base().IsMatrix() {
		order = cmp.Or(order, m.pack)
	}
	if order != types.NoOrder || l.Offset.IsSet() {
		p.setLayout(&field.Qual, types.Layout{Matrix: order, Offset: l.Offset, Flags: l.Flags & types.ExplicitOffset})
	}
	return field
}

func (p *program) checkMember(r *record, m *declared) {
	if m.has(syntax.In | syntax.Out) {
		p.errorf(m.pos, "only a parameter can be 'in' or 'out'")
	}
	if m.typ.Kind == types.RayQuery || m.typ.Kind == types.String {
		p.fatalf(m.pos, "a %s as the member of a struct is not supported", TypeName(m.typ))
	}
	p.noteValue(m.typ)
	r.size++
	if nested := p.records[m.typ.Record]; nested != nil {
		if !nested.defined {
			p.requireComplete(m)
		} else if nested.uniform == nil {
			p.fatalf(m.pos, "a struct cannot contain itself")
		}
		r.size, r.depth = r.size+nested.size, max(r.depth, nested.depth+1)
	}
	if r.size > maxMembers || r.depth >= maxStructDepth {
		p.fatalf(m.pos, "this struct is too large: the limit is %d members in all, and %d levels", maxMembers, maxStructDepth)
	}
}

// uniformType returns t as it is laid out in a buffer.
func (p *program) uniformType(t *types.Type) *types.Type {
	if r := p.records[t.Record]; r != nil && r.uniform != nil && r.uniform.Record != t.Record {
		return t.WithBase(r.uniform)
	}
	return t
}

// membersOf returns the declarations of a struct's members.
func (p *program) membersOf(t *types.Type) []declared { return p.records[t.Record].members }

// requireComplete refuses a struct whose definition has not ended.
func (p *program) requireComplete(d *declared) {
	if r := p.records[d.typ.Record]; r != nil && r.uniform == nil {
		p.fatalf(d.pos, "the struct '%s' is not complete here", d.typ.Record.Name)
	}
	p.weighType(d.pos, d.typ)
}
