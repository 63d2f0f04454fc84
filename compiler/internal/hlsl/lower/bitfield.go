package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file packs bit-fields into units. A unit has the name and the type of its first, with uint for bool.

// A bitPlace is where a member lies once bit-fields are packed.
type bitPlace struct{ field, bit int }

func (d *Declared) placeBits(f *types.Field) { f.Width, f.Gap, f.Shares = d.Width, d.Gap, d.Shares }

// unitKind returns the kind in which a bit-field is stored.
func unitKind(k types.Kind) types.Kind {
	if k == types.Bool {
		return types.Uint
	}
	return k
}

// bitPlaces returns the place of each of a struct's members.
func bitPlaces(r *types.Record) []bitPlace {
	places, next := make([]bitPlace, len(r.Fields)), bitPlace{field: -1}
	for i := range places {
		f := &r.Fields[i]
		if !f.Shares {
			next = bitPlace{field: next.field + 1}
		}
		next.bit += int(f.Gap)
		places[i] = next
		next.bit += int(f.Width)
	}
	return places
}

func hasBitFields(r *types.Record) bool {
	for i := range r.Fields {
		if r.Fields[i].Width > 0 {
			return true
		}
	}
	return false
}

// isBitField reports whether n selects one.
func isBitField(n *ast.Node) bool { return n.Op == ast.OpMember && n.Field().Width > 0 }

// pack returns r with a member for each unit, or r itself if it has no bit-fields.
func pack(r *types.Record) *types.Record {
	if !hasBitFields(r) {
		return r
	}
	packed := &types.Record{Name: r.Name, Pos: r.Pos}
	for i, place := range bitPlaces(r) {
		f := r.Fields[i]
		if f.Width > 0 {
			packed.BitFields = append(packed.BitFields, types.BitField{
				Name: f.Name, Pos: f.Pos, Field: place.field, Offset: place.bit, Width: int(f.Width),
				Signed: f.Type.Kind.IsSigned(), Boolean: f.Type.Kind == types.Bool,
			})
			f.Type = types.Of(unitKind(f.Type.Kind))
		}
		if f.Width, f.Gap = 0, 0; !f.Shares {
			packed.Fields = append(packed.Fields, f)
		}
	}
	return packed
}

// inBitField returns what a bit-field holds after an integer is stored in it.
func inBitField(v ast.Value, width uint8) ast.Value {
	spare := 64 - width
	if v.Kind == types.Bool {
		return v
	}
	if v.Kind.IsSigned() {
		return ast.IntValue(v.Kind, v.Int()<<spare>>spare)
	}
	return ast.IntValue(v.Kind, int64(v.Uint()<<spare>>spare))
}

func maskOf(width uint8, bit int) int64 { return int64(^uint64(0) >> (64 - width) << bit) }

// packValues appends the scalars of a constant of type t, with its bit-fields packed.
func packValues(packed []ast.Value, t *types.Type, values []ast.Value) []ast.Value {
	if t.Record == nil {
		return append(packed, values...)
	}
	var places []bitPlace
	if t.IsRecord() {
		places = bitPlaces(t.Record)
	}
	for i := range t.Parts() {
		n := t.Part(i).Components()
		if places == nil || t.Record.Fields[i].Width == 0 {
			packed = packValues(packed, t.Part(i), values[:n])
		} else {
			if !t.Record.Fields[i].Shares {
				packed = append(packed, ast.IntValue(unitKind(values[0].Kind), 0))
			}
			unit := &packed[len(packed)-1]
			*unit = ast.IntValue(unit.Kind, unit.Int()|values[0].Int()<<places[i].bit&maskOf(t.Record.Fields[i].Width, places[i].bit))
		}
		values = values[n:]
	}
	return packed
}

// unitOf returns the lowered member that holds the bit-field n.
func (l *lowering) unitOf(n *ast.Node) *ast.Node { return l.member(n, l.place(n.Args[0])) }

func bitOf(n *ast.Node) int { return bitPlaces(n.Args[0].Type.Record)[n.FieldIndex()].bit }

// extract returns the value of the bit-field n, from the value of its unit.
func (l *lowering) extract(n, unit *ast.Node) *ast.Node {
	spare := n.Type.Kind.Bits() - int(n.Field().Width)
	raised := l.b.Binary(n.Pos, ast.OpShiftLeft, l.b.ConvertKind(unit, unitKind(n.Type.Kind)), l.b.Uint(n.Pos, spare-bitOf(n)))
	return l.b.ConvertKind(l.b.Binary(n.Pos, ast.OpShiftRight, raised, l.b.Uint(n.Pos, spare)), n.Type.Kind)
}

// placed returns a value cut to a width and moved to its bits of a unit of the kind k.
func (l *lowering) placed(value *ast.Node, k types.Kind, width uint8, bit int) *ast.Node {
	pos := value.Pos
	moved := l.b.Binary(pos, ast.OpShiftLeft, l.b.ConvertKind(value, k), l.b.Uint(pos, bit))
	return l.b.Binary(pos, ast.OpAnd, moved, l.b.Scalar(pos, ast.IntValue(k, maskOf(width, bit))))
}

// updateBitField lowers an assignment, increment or decrement.
func (l *lowering) updateBitField(n *ast.Node) *ast.Node {
	var steps []*ast.Node
	pos, field := n.Pos, n.Args[0]
	unit := l.pin(&steps, l.unitOf(field))
	value, result := l.b.Scalar(pos, ast.IntValue(unitKind(field.Type.Kind), 1)), l.extract(field, unit)
	op := n.Op.Operation()
	switch n.Op {
	case ast.OpPreIncrement, ast.OpPostIncrement:
		op = ast.OpAdd
	case ast.OpPreDecrement, ast.OpPostDecrement:
		op = ast.OpSub
	default:
		value = l.save(&steps, l.value(n.Args[1]))
	}
	if n.Op == ast.OpPostIncrement || n.Op == ast.OpPostDecrement {
		result = l.save(&steps, result)
	}
	if n.Op != ast.OpAssign {
		value = l.b.Binary(pos, op, result, value)
	}
	k, width, bit := unit.Type.Kind, field.Field().Width, bitOf(field)
	others := l.b.Binary(pos, ast.OpAnd, unit, l.b.Scalar(pos, ast.IntValue(k, ^maskOf(width, bit))))
	steps = append(steps, l.b.Node(ast.OpAssign, pos, unit.Type, unit, l.b.Binary(pos, ast.OpOr, others, l.placed(value, k, width, bit))))
	return l.then(pos, steps, result)
}

func (l *lowering) constructPacked(n *ast.Node) *ast.Node {
	t, fields := l.typeOf(n.Type), n.Type.Record.Fields
	parts := make([]*ast.Node, t.Parts())
	for i, place := range bitPlaces(n.Type.Record) {
		part := l.value(n.Args[i])
		if fields[i].Width > 0 {
			part = l.placed(part, t.Part(place.field).Kind, fields[i].Width, place.bit)
		}
		if fields[i].Shares {
			part = l.b.Binary(n.Pos, ast.OpOr, parts[place.field], part)
		}
		parts[place.field] = part
	}
	return l.b.Node(ast.OpConstruct, n.Pos, t, parts...)
}
