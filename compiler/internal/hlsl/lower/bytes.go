package lower

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A byte-address buffer is an array of words. A value lies in it as in C: each scalar at a multiple of its size.

const wordSize = 4

// NaturalExtent is the room that a type takes in a byte-address buffer, and its sizeof.
func NaturalExtent(t *types.Type) types.Extent {
	return types.Measure(storedForm(t), types.NaturalPacking, false)
}

// wordCount returns the number of words that a method such as Load3 moves, or 0 if it is not of that family.
func wordCount(name, family string) int {
	switch suffix, ok := strings.CutPrefix(name, family); {
	case ok && suffix == "":
		return 1
	case ok && (suffix == "2" || suffix == "3" || suffix == "4"):
		return int(suffix[0] - '0')
	}
	return 0
}

func (p *Program) callByteMethod(pos source.Pos, object *ast.Node, name string, typeArgs []Argument, args []*ast.Node) *ast.Node {
	loaded, stored := wordCount(name, "Load"), wordCount(name, "Store")
	d := Declared{Type: types.VectorOf(types.Uint, max(loaded, stored, 1))}
	switch {
	case typeArgs != nil && (len(typeArgs) != 1 || max(loaded, stored) != 1):
		return nil
	case typeArgs != nil:
		d = typeArgs[0].Declared
	case stored == 1 && len(args) == 2 && p.storesAsItIs(args[1]):
		d = p.DeclaredAs(args[1])
	}
	switch {
	case loaded > 0 && len(args) == 1:
		return Flavored(p.accessTyped(pos, object, &d, args), d.Flavor)
	case stored > 0 && len(args) == 2:
		return p.accessTyped(pos, object, &d, args)
	case loaded+stored == 0 && len(args) > 1:
		return p.byteAtomic(pos, object, name, args)
	}
	return nil
}

// storesAsItIs reports whether Store takes the type of its value, and does not convert that to a uint.
func (p *Program) storesAsItIs(value *ast.Node) bool {
	if p.Rules.OwnTypes {
		return FlavorOf(value) != LiteralFlavor || value.Type.Kind.IsFloat() || !value.Type.IsScalar()
	}
	return value.Type.Kind != types.Bool && !value.Type.IsScalarOrVector1()
}

func (p *Program) byteAtomic(pos source.Pos, object *ast.Node, name string, args []*ast.Node) *ast.Node {
	if plainName, isWide := strings.CutSuffix(name, "64"); isWide {
		return p.wideAtomic(pos, object, LookupIntrinsic(plainName), args)
	}
	plainName, onFloats := strings.CutSuffix(strings.TrimSuffix(name, "Bitwise"), "Float")
	in := LookupIntrinsic(plainName)
	if in == nil || !in.op.IsAtomic() || onFloats && in.op != ast.OpAtomicExchange && in.op != ast.OpAtomicCompSwap {
		return nil
	}
	index := p.wordIndex(pos, p.byteAddress(args[0]))
	if index.IsInvalid() {
		return index
	}
	s := &site{Intrinsic: in, pos: pos, args: append([]*ast.Node{p.element(pos, p.bufferData(pos, object), index)}, args[1:]...)}
	if s.kind = types.Uint; onFloats {
		s.kind = types.Float
	} else if p.comparesAsSigned(args[1]) {
		s.kind = types.Int
	}
	return p.lowerAtomic(s)
}

// comparesAsSigned reports whether the value of an atomic makes it take the buffer's bits as signed.
func (p *Program) comparesAsSigned(value *ast.Node) bool {
	return p.Rules.OwnTypes && value.Type.Kind.IsSigned() && (FlavorOf(value) != LiteralFlavor || value.IsConstant() && value.Values[0].Int() < 0)
}

func (p *Program) byteAddress(address *ast.Node) *ast.Node {
	if address = p.scalarInteger(address, "a byte address"); address.Type.Kind.Bits() != 32 {
		return p.B.ConvertKind(address, types.Uint)
	}
	return address
}

func (p *Program) wordIndex(pos source.Pos, address *ast.Node) *ast.Node {
	if address.IsInvalid() {
		return address
	}
	return p.B.Node(ast.OpShiftRight, pos, types.IntType, address, p.B.Int(pos, 2))
}

// accessTyped is a Load of the type d from an address, or if a value follows that a Store.
func (p *Program) accessTyped(pos source.Pos, object *ast.Node, d *Declared, args []*ast.Node) *ast.Node {
	t, isStore := d.Type, len(args) == 2
	if p.RequireComplete(d); !IsData(t) && !holdsOnlyPointers(t) || t.Components() > maxMembers {
		return p.Errorf(pos, "a byte-address buffer cannot load or store %s; it takes up to %d numbers", TypeName(t), maxMembers)
	}
	p.expand(pos, t.Components())
	p.noteStoredType(t)
	address := p.byteAddress(args[0])
	if address.IsInvalid() {
		return address
	}
	var s steps
	w := wordCursor{Program: p, pos: pos, data: p.bufferData(pos, p.shareTarget(&s, object))}
	if isStore && !p.checkWritable(pos, w.data) {
		return p.B.Invalid(pos)
	}
	if NaturalExtent(t).Align < wordSize { // it may start in the middle of a word
		w.address = p.save(&s, pos, "byteAddress", p.B.ConvertKind(address, types.Uint))
	} else if w.first = p.wordIndex(pos, address); isStore || !t.IsScalar() || t.Kind.Bits() > 32 {
		w.first = p.save(&s, pos, "byteAddrTemp", w.first)
	}
	order := cmp.Or(d.Qual.Layout().Matrix, d.Pack)
	if !isStore {
		value := w.load(t, 0, order)
		if !t.IsScalar() {
			pos, value.Pos = source.NoPos, source.NoPos
		}
		return p.then(pos, s, value)
	}
	value := p.argument(args[1], t)
	switch {
	case value.IsInvalid():
		return value
	case t.IsScalar() && t.Kind.Bits() == 32:
	case readsBuffer(value): // perhaps a word that is stored before the rest of the value is read
		value = p.save(&s, value.Pos, "shared", value)
	default:
		value = p.share(&s, value)
	}
	return p.Sequence(source.NoPos, w.store(s, value, 0, order)...)
}

func readsBuffer(n *ast.Node) bool {
	return hasSymbol(n, func(v *ast.Var) bool {
		return v.Type.ContainsKind(types.Block) && v.Qual.Storage != types.Uniform && !v.Qual.Has(types.NonWritable)
	})
}

// A wordCursor reaches the words of a byte-address buffer by their offsets from one address.
type wordCursor struct {
	*Program
	pos            source.Pos
	data           *ast.Node
	first, address *ast.Node // the index of the first word, or else its address
}

func (w *wordCursor) word(offset int) *ast.Node {
	index := w.first
	switch {
	case index == nil:
		index = w.wordIndex(w.pos, w.Binary(w.pos, ast.OpAdd, w.address, w.B.Uint(w.pos, offset)))
	case offset >= wordSize:
		index = w.B.Node(ast.OpAdd, w.pos, types.IntType, index, w.B.Int(w.pos, offset/wordSize))
	}
	return w.element(w.pos, w.data, index)
}

// shift returns how many bits of its word lie below a 16-bit value.
func (w *wordCursor) shift(offset int) *ast.Node {
	at := w.B.Uint(w.pos, offset)
	if w.first == nil {
		at = w.Binary(w.pos, ast.OpAdd, w.address, at)
	}
	return w.Binary(w.pos, ast.OpMul, w.Binary(w.pos, ast.OpAnd, at, w.B.Uint(w.pos, 2)), w.B.Uint(w.pos, 8))
}

// A slot is where a part of a value lies.
type slot struct {
	offset int
	order  types.MatrixOrder
	stride int // between the components of a matrix's row, or 0 if they follow each other
	bit    int // of a bit-field within its unit
}

// slots returns those of the parts of a type that lies at an offset.
func (w *wordCursor) slots(t *types.Type, at int, order types.MatrixOrder) []slot {
	slots := make([]slot, t.Parts())
	if t.IsRecord() {
		stored, end := storedForm(t).Record, 0
		for i, place := range bitPlaces(t.Record) {
			m := &w.membersOf(t)[i]
			if !m.Shares {
				e := NaturalExtent(stored.Fields[place.field].Type)
				slots[i].offset = types.RoundUp(end, e.Align)
				end = slots[i].offset + e.Size
				slots[i].offset += at
			} else {
				slots[i].offset = slots[i-1].offset
			}
			slots[i].order, slots[i].bit = cmp.Or(m.Qual.Layout().Matrix, m.Pack), place.bit
		}
		return slots
	}
	step, stride := NaturalExtent(t.Element()).Size, 0
	if byColumns := cmp.Or(order, defaultOrder) == defaultOrder && !w.Opts.LegacyMatrixOrder; t.IsMatrix() && byColumns {
		step = t.Kind.Bits() / 8
		stride = step * t.Parts()
	}
	for i := range slots {
		slots[i] = slot{offset: at + i*step, order: order, stride: stride}
	}
	return slots
}

// componentsOf returns the slots of a matrix's row.
func componentsOf(row slot, t *types.Type) []slot {
	slots := make([]slot, t.Components())
	for i := range slots {
		slots[i].offset = row.offset + i*row.stride
	}
	return slots
}

func (w *wordCursor) load(t *types.Type, offset int, order types.MatrixOrder) *ast.Node {
	if t.IsScalar() {
		return w.loadScalar(t, offset)
	}
	return w.loadParts(t, w.slots(t, offset, order))
}

func (w *wordCursor) loadParts(t *types.Type, slots []slot) *ast.Node {
	parts := make([]*ast.Node, len(slots))
	for i, s := range slots {
		if t.IsRecord() && t.Record.Fields[i].Width > 0 {
			parts[i] = w.loadBitField(&t.Record.Fields[i], s)
		} else if s.stride > 0 {
			parts[i] = w.loadParts(t.Part(i), componentsOf(s, t.Part(i)))
		} else if parts[i] = w.load(t.Part(i), s.offset, s.order); t.IsVector() {
			parts[i].Qual = types.Qualifier{}
		}
	}
	return w.B.Aggregate(w.pos, t, types.Qualifier{}, parts...)
}

func (w *wordCursor) loadBitField(f *types.Field, s slot) *ast.Node {
	k := unitKind(f.Type.Kind)
	bits := w.Binary(w.pos, ast.OpShiftRight, w.loadScalar(types.Of(k), s.offset), w.B.Uint(w.pos, s.bit))
	return w.B.ConvertKind(w.Binary(w.pos, ast.OpAnd, bits, w.B.Scalar(w.pos, ast.IntValue(k, maskOf(f.Width, 0)))), f.Type.Kind)
}

func (w *wordCursor) loadScalar(t *types.Type, offset int) *ast.Node {
	bits := w.word(offset)
	switch t.Kind.Bits() {
	case 16:
		bits = w.B.ConvertKind(w.Binary(w.pos, ast.OpShiftRight, bits, w.shift(offset)), types.Uint16)
	case 64:
		bits = w.B.Aggregate(w.pos, fixedType('p'), types.Qualifier{}, bits, w.word(offset+wordSize))
	}
	switch {
	case t == types.FloatType:
		return w.B.Node(ast.OpUintBitsToFloat, w.pos, t, bits)
	case t.IsReference():
		return w.B.Node(ast.OpUint64ToPointer, w.pos, t, w.bitcast(w.pos, types.Of(types.Uint64), bits))
	case t.Kind.Bits() == 32:
		return w.B.ConvertKind(bits, t.Kind)
	}
	return w.bitcast(w.pos, t, bits)
}

func (w *wordCursor) store(s steps, value *ast.Node, offset int, order types.MatrixOrder) steps {
	if value.Type.IsScalar() {
		return w.storeScalar(s, value, offset)
	}
	return w.storeParts(s, value, w.slots(value.Type, offset, order))
}

func (w *wordCursor) storeParts(s steps, value *ast.Node, slots []slot) steps {
	var unit *ast.Node // the bit-fields so far that share one
	for i, at := range slots {
		switch part := w.part(w.pos, value, i); {
		case at.stride > 0:
			s = w.storeParts(s, part, componentsOf(at, part.Type))
		case value.Type.IsRecord() && value.Type.Record.Fields[i].Width > 0:
			k := types.IntegerKind(part.Type.Kind.Bits(), false)
			mask := w.B.Scalar(w.pos, inBitField(ast.IntValue(k, -1), value.Type.Record.Fields[i].Width))
			part = w.Binary(w.pos, ast.OpShiftLeft, w.Binary(w.pos, ast.OpAnd, w.B.ConvertKind(part, k), mask), w.B.Uint(w.pos, at.bit))
			if value.Type.Record.Fields[i].Shares {
				part = w.Binary(w.pos, ast.OpOr, unit, part)
			}
			if unit = part; i == len(slots)-1 || !value.Type.Record.Fields[i+1].Shares {
				s = w.storeScalar(s, unit, at.offset)
			}
		default:
			s = w.store(s, part, at.offset, at.order)
		}
	}
	return s
}

func (w *wordCursor) storeScalar(s steps, value *ast.Node, offset int) steps {
	pos := w.pos
	if value.Type.IsReference() {
		value = w.B.Node(ast.OpPointerToUint64, pos, types.Of(types.Uint64), value)
	}
	switch value.Type.Kind.Bits() {
	case 16: // by atomics, since another invocation may store the other half
		bits := w.B.ConvertKind(w.bitcast(pos, types.Of(types.Uint16), value), types.Uint)
		kept := w.Unary(pos, ast.OpBitwiseNot, w.Binary(pos, ast.OpShiftLeft, w.B.Uint(pos, math.MaxUint16), w.shift(offset)))
		return append(s, w.B.Node(ast.OpAtomicAnd, pos, types.UintType, w.word(offset), kept),
			w.B.Node(ast.OpAtomicOr, pos, types.UintType, w.word(offset), w.Binary(pos, ast.OpShiftLeft, bits, w.shift(offset))))
	case 64:
		pair := w.save(&s, pos, "words", w.bitcast(pos, fixedType('p'), value))
		return append(s, w.move(pos, w.word(offset), w.part(pos, pair, 0)), w.move(pos, w.word(offset+wordSize), w.part(pos, pair, 1)))
	}
	if value.Type == types.FloatType {
		value = w.B.Intrinsic(pos, ast.OpFloatBitsToUint, types.UintType, value)
	}
	return append(s, w.move(pos, w.word(offset), value))
}

// bitcast returns the bits of n as a scalar or vector of as many.
func (p *Program) bitcast(pos source.Pos, t *types.Type, n *ast.Node) *ast.Node {
	if n.Type == t {
		return n
	}
	return p.instruction(pos, spirv.OpBitcast, t, n)
}

// noteStoredType notes a struct that lies in memory without a type, so that the generator can give it one.
func (p *Program) noteStoredType(t *types.Type) {
	if t = t.Base(); t.Record != nil {
		p.WhenReached(func() {
			if !slices.Contains(p.storedTypes, t) {
				p.storedTypes = append(p.storedTypes, t)
			}
		})
	}
}

// laidOut returns a type with its bit-fields packed, and each matrix in the order that slots gives it.
func (p *Program) laidOut(t *types.Type) *types.Type {
	base := *t.Base()
	if base.Record == nil {
		return t
	}
	fields := slices.Clone(base.Record.Fields)
	for i, m := range p.membersOf(&base) {
		order := cmp.Or(m.Qual.Layout().Matrix, m.Pack, defaultOrder)
		if p.Opts.LegacyMatrixOrder {
			order = types.ColumnMajor
		}
		fields[i].Type, p.B.EditLayout(&fields[i].Qual).Matrix = p.laidOut(fields[i].Type), order
	}
	base.Record = pack(&types.Record{Name: base.Record.Name, Pos: base.Record.Pos, Fields: fields})
	return rebased(t, &base)
}
