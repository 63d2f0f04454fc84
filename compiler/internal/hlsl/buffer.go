package hlsl

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A buffer is what is known of a structured or byte-address buffer, be it a global or a parameter.
type buffer struct {
	role           role
	counterBinding types.Number
	counter        *ast.Var // made when the code first needs it
}

// wordSize is the size in bytes of an element of a byte-address buffer.
const wordSize = 4

func (p *parser) noteBuffer(v *ast.Var, d *declared) {
	if d.role.isBuffer() {
		put(&p.buffers, v, &buffer{role: d.role, counterBinding: d.counterBinding})
	}
}

// bufferData returns the array within a buffer.
func (p *parser) bufferData(pos source.Pos, object *ast.Node) *ast.Node {
	data := p.b.Node(ast.OpMember, pos, nil, object, p.b.Uint(pos, 0))
	data.Type, data.Qual = data.Field().Type, data.Field().Qual
	data.Qual.Flags |= object.Qual.Flags & types.NonUniform
	return data
}

func (p *parser) callBufferMethod(pos source.Pos, object *ast.Node, name string, args []*ast.Node) *ast.Node {
	b := p.buffers[object.Root().Var]
	switch {
	case b == nil:
		return nil
	case name == "GetDimensions":
		return p.bufferDimensions(pos, object, b.role, args)
	case b.role.isByteBuffer():
		return p.callByteMethod(pos, object, name, args)
	case name == "Load" && len(args) == 1:
		return p.index(pos, object, args[0])
	case !b.role.hasCounter():
		return nil
	case name == "IncrementCounter" && len(args) == 0:
		return p.count(pos, object, 1)
	case name == "DecrementCounter" && len(args) == 0:
		return p.count(pos, object, -1)
	case name == "Append" && len(args) == 1:
		return p.assign(pos, ast.OpAssign, p.index(pos, object, p.count(pos, object, 1)), args[0])
	case name == "Consume" && len(args) == 0:
		return p.index(pos, object, p.count(pos, object, -1))
	}
	return nil
}

// bufferDimensions gives a size in bytes, or a number of elements and optionally their stride.
func (p *parser) bufferDimensions(pos source.Pos, object *ast.Node, r role, args []*ast.Node) *ast.Node {
	if len(args) == 0 || len(args) > 2 || r.isByteBuffer() && len(args) > 1 {
		return nil
	}
	data := p.bufferData(pos, object)
	length := p.b.Node(ast.OpArrayLength, pos, types.UintType, data)
	if r.isByteBuffer() {
		length = p.binary(pos, ast.OpMul, length, p.b.Uint(pos, wordSize))
	}
	s := steps{p.assign(pos, ast.OpAssign, args[0], length)}
	if len(args) == 2 {
		l := data.Qual.Layout()
		p.add(&s, p.assign(pos, ast.OpAssign, args[1], p.b.Uint(pos, types.Measure(data.Type, l.Packing, l.Matrix == types.RowMajor).Stride)))
	}
	return p.sequence(pos, s...)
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

func (p *parser) callByteMethod(pos source.Pos, object *ast.Node, name string, args []*ast.Node) *ast.Node {
	if n := wordCount(name, "Load"); n > 0 {
		return p.accessTyped(pos, object, "Load", types.VectorOf(types.Uint, n), args)
	}
	if n := wordCount(name, "Store"); n > 0 {
		t := types.VectorOf(types.Uint, n)
		if name == "Store" && len(args) == 2 && args[1].Type.Kind != types.Bool && !args[1].Type.IsScalarOrVector1() {
			t = args[1].Type
		}
		return p.accessTyped(pos, object, "Store", t, args)
	}
	in := lookupIntrinsic(name)
	if in == nil || !in.op.IsAtomic() || len(args) == 0 {
		return nil
	}
	index := p.wordIndex(pos, args[0])
	if index.IsInvalid() || !p.checkWritable(pos, object) {
		return p.b.Invalid(pos)
	}
	operands := append([]*ast.Node{p.element(pos, p.bufferData(pos, object), index)}, args[1:]...)
	return p.lowerAtomic(&site{intrinsic: in, pos: pos, args: operands})
}

func (p *parser) wordIndex(pos source.Pos, address *ast.Node) *ast.Node {
	if address = p.scalarInteger(address, "a byte address"); address.IsInvalid() {
		return address
	}
	if address.Type.Kind.Bits() != 32 {
		address = p.b.ConvertKind(address, types.Uint)
	}
	return p.b.Node(ast.OpShiftRight, pos, types.IntType, address, p.b.Int(pos, 2))
}

// accessTyped is a byte-address buffer's Load or Store of a type, whose scalars lie one after another.
func (p *parser) accessTyped(pos source.Pos, object *ast.Node, name string, t *types.Type, args []*ast.Node) *ast.Node {
	b, isStore := p.buffers[object.Root().Var], name == "Store"
	switch {
	case ast.AnyInvalid(args...):
		return p.b.Invalid(pos)
	case b == nil || !b.role.isByteBuffer() || isStore && len(args) != 2 || !isStore && len(args) != 1:
		return p.errorf(pos, "%s has no method '%s' that takes %s", p.objectName(object), name, argumentTypes(args))
	case !isData(t) || t.Components() > maxMembers ||
		t.Contains(func(u *types.Type) bool {
			return u.IsMatrix() || u.Components() == 0 || u.Kind.IsBasic() && u.Kind.Bits() != 32
		}):
		return p.errorf(pos, "'%s' of %s is not supported; use 32-bit scalars and vectors, or structs and arrays of them", name, TypeName(t))
	}
	p.expand(pos, t.Components())
	index := p.wordIndex(pos, args[0])
	if index.IsInvalid() || isStore && !p.checkWritable(pos, object) {
		return p.b.Invalid(pos)
	}
	var s steps
	data := p.bufferData(pos, p.shareTarget(&s, object))
	if isStore || !t.IsScalar() {
		index = p.save(&s, pos, "byteAddrTemp", index)
	}
	w := wordCursor{parser: p, pos: pos, data: data, first: index}
	if !isStore {
		value := w.load(t)
		if !t.IsScalar() {
			pos, value.Pos = source.NoPos, source.NoPos
		}
		return p.then(pos, s, value)
	}
	value := p.argument(args[1], t)
	if value.IsInvalid() {
		return value
	}
	switch {
	case t.IsScalar():
	case readsBuffer(value): // perhaps a word that is stored before the rest of the value is read
		value = p.save(&s, value.Pos, "shared", value)
	default:
		value = p.share(&s, value)
	}
	return p.sequence(source.NoPos, w.store(s, value)...)
}

func readsBuffer(n *ast.Node) bool {
	return hasSymbol(n, func(v *ast.Var) bool { return v.Qual.Storage == types.Buffer && !v.Qual.Has(types.NonWritable) })
}

// A wordCursor steps through the words of a byte-address buffer.
type wordCursor struct {
	*parser
	pos         source.Pos
	data, first *ast.Node
	done        int
}

func (w *wordCursor) word() *ast.Node {
	index := w.first
	if w.done > 0 {
		index = w.b.Node(ast.OpAdd, w.pos, types.IntType, index, w.b.Int(w.pos, w.done))
	}
	w.done++
	return w.element(w.pos, w.data, index)
}

func (w *wordCursor) load(t *types.Type) *ast.Node {
	switch {
	case t == types.FloatType:
		return w.b.Node(ast.OpUintBitsToFloat, w.pos, t, w.word())
	case t.IsScalar():
		return w.b.ConvertKind(w.word(), t.Kind)
	}
	parts := make([]*ast.Node, t.Parts())
	for i := range parts {
		if parts[i] = w.load(t.Part(i)); t.IsVector() {
			parts[i].Qual = types.Qualifier{}
		}
	}
	return w.b.Aggregate(w.pos, t, types.Qualifier{}, parts...)
}

func (w *wordCursor) store(s steps, value *ast.Node) steps {
	if value.Type == types.FloatType {
		value = w.b.Intrinsic(w.pos, ast.OpFloatBitsToUint, types.UintType, value)
	}
	if value.Type.IsScalar() {
		return append(s, w.move(w.pos, w.word(), value))
	}
	for i := range value.Type.Parts() {
		s = w.store(s, w.part(w.pos, value, i))
	}
	return s
}
