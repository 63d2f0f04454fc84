package hlsl

import (
	"cmp"
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// parseQualifiedType parses a type with the keywords around it.
func (p *parser) parseQualifiedType() declared {
	d := declared{pos: p.tok.Pos, pack: p.tok.pack}
	p.parseKeywords(&d)
	p.parseTypeAfterKeywords(&d)
	return d
}

func (p *parser) parseTypeAfterKeywords(d *declared) {
	p.parseType(d)
	for p.acceptWord("const") {
		d.modifiers |= modConst
	}
}

// scanName returns the possibly qualified name that starts n tokens ahead, and where it ends.
func (p *parser) scanName(n int) (name string, end int) {
	name = p.peek(n).Text
	for n++; p.peek(n).Kind == pp.ColonColon && p.peek(n+1).Kind == pp.Ident && len(name) < pp.MaxTokenLength; n += 2 {
		name += "::" + p.peek(n+1).Text
	}
	return name, n
}

// scanType reports whether a type's name starts n tokens ahead, where the name
// ends, and whether a variable hides it.
func (p *parser) scanType(n int) (end int, found, hidden bool) {
	if p.peek(n).Kind != pp.Ident {
		return n, false, false
	}
	name, end := p.scanName(n)
	depth := sema.BuiltInDepth
	if sym := p.lookup(&p.typeNames, name); sym != nil {
		depth = sym.Depth
	} else if !p.isBuiltInType(name) {
		return end, false, false
	}
	variable := p.lookup(&p.variables, name)
	return end, true, variable != nil && variable.Depth >= depth
}

func (p *parser) isBuiltInType(name string) bool {
	switch name {
	case "void", "string", "unsigned", "RayDesc", "BuiltInTriangleIntersectionAttributes":
		return true
	}
	t, _ := p.numericType(name)
	return t != nil || lookupObjectType(name) != nil
}

func (p *parser) parseType(d *declared) {
	defer p.restore(p.deepen(nestingCost))
	if !p.is(pp.Ident) {
		p.expected("a type")
	}
	if p.isWord("struct") || p.isWord("class") {
		p.parseStruct(d)
		return
	}
	if p.isWord("enum") {
		p.parseEnum(d)
		return
	}
	pos := p.tok.Pos
	name, end := p.scanName(0)
	p.seek(p.at + end)
	if sym := p.lookup(&p.typeNames, name); sym != nil {
		p.adopt(d, &p.typedefs[sym.Index])
	} else if d.typ, d.qual.Precision = p.numericType(name); d.typ == nil {
		p.parseOtherType(d, name, pos)
	}
}

// adopt gives d the type that a typedef or struct declared.
func (p *parser) adopt(d, named *declared) {
	d.typ, d.role, d.enum = named.typ, named.role, named.enum
	d.modifiers |= named.modifiers & modConst
	d.qual.Precision = named.qual.Precision
	d.qual.Flags |= named.qual.Flags
	p.inheritLayout(&d.qual, named.qual.Layout())
}

// inheritLayout gives q the order, packing and format of l, where it has none of its own.
func (p *parser) inheritLayout(q *types.Qualifier, l *types.Layout) {
	if l.Matrix == types.NoOrder && l.Packing == types.NoPacking && l.Format == types.NoFormat {
		return
	}
	own := *q.Layout()
	own.Matrix, own.Packing, own.Format = cmp.Or(own.Matrix, l.Matrix), cmp.Or(own.Packing, l.Packing), cmp.Or(own.Format, l.Format)
	p.setLayout(q, own)
}

func (p *parser) parseOtherType(d *declared, name string, pos source.Pos) {
	switch name {
	case "void":
		d.typ = types.VoidType
	case "string":
		d.typ = types.Of(types.String)
	case "unsigned":
		d.typ = types.UintType
		if t, _ := p.numericType(p.tok.Text); p.is(pp.Ident) && t != nil && t.Kind == types.Int {
			d.typ = t.WithKind(types.Uint)
			p.next()
		}
	case "RayDesc", "BuiltInTriangleIntersectionAttributes":
		d.typ = p.rayStruct(name)
	default:
		o := lookupObjectType(name)
		if o == nil {
			p.refuseUnsupported(name, pos)
			p.diags.Suggest(p.diags.Errorf(pos, "'%s' is not a type", name), name, p.typeNames.Names())
			panic(bailout{})
		}
		p.parseObjectType(d, o, pos)
	}
}

func (p *parser) parseObjectType(d *declared, o *objectType, pos source.Pos) {
	d.role = o.role
	switch o.role {
	case vectorTemplate, matrixTemplate:
		p.parseNumericTemplate(d)
	case samplerState:
		d.typ = types.SamplerOf(o.sampler)
	case accelerationStructure:
		d.typ = types.Of(types.AccelerationStructure)
	case byteBuffer, rwByteBuffer:
		p.makeBuffer(d, &declared{typ: types.UintType})
	case texture:
		texel := declared{typ: types.VectorOf(types.Float, 4)}
		if p.is(pp.Less) {
			texel, _ = p.parseTemplateArguments(o.sampler.MS)
		}
		p.makeTexture(d, o.sampler, texel.typ, pos)
	case inputPatch, outputPatch:
		element, count := p.parseTemplateArguments(true)
		if count == 0 {
			p.fatalf(pos, "%s needs the number of control points after the type", o.name)
		}
		d.typ = types.ArrayOf(element.typ, types.Length{N: count})
	default:
		element, _ := p.parseTemplateArguments(false)
		switch {
		case o.role.isStream():
			d.typ = element.typ
		case o.role.isBuffer():
			p.makeBuffer(d, &element)
		default:
			p.makeConstantBuffer(d, &element)
		}
	}
}

// parseTemplateArguments parses <type>, or if counted also <type, count>.
func (p *parser) parseTemplateArguments(counted bool) (element declared, count int) {
	p.expect(pp.Less)
	element = p.parseQualifiedType()
	if element.typ.Kind == types.Void {
		p.fatalf(element.pos, "a template argument cannot be void")
	}
	if counted && p.accept(pp.Comma) {
		count = p.parseTemplateSize(128)
	}
	p.closeAngle()
	return element, count
}

func (p *parser) parseTemplateSize(limit int) int {
	n := p.parseBinary(additive)
	size, ok := constantInt(n)
	if !ok || size < 1 || size > limit {
		p.fatalf(n.Pos, "this must be a constant integer from 1 to %d", limit)
	}
	return size
}

// parseNumericTemplate parses what follows vector or matrix.
func (p *parser) parseNumericTemplate(d *declared) {
	isMatrix := d.role == matrixTemplate
	kind, rows, columns := types.Float, 4, 4
	if p.accept(pp.Less) {
		element := p.parseQualifiedType()
		if !element.typ.IsScalar() || !element.typ.Kind.IsBasic() {
			p.fatalf(element.pos, "the components of a vector or matrix must be scalars, not %s", TypeName(element.typ))
		}
		kind, d.qual.Precision = element.typ.Kind, element.qual.Precision
		p.expect(pp.Comma)
		rows = p.parseTemplateSize(4)
		if isMatrix {
			p.expect(pp.Comma)
			columns = p.parseTemplateSize(4)
		}
		p.closeAngle()
	}
	if d.role, d.typ = plain, vectorOf(kind, rows); isMatrix {
		d.typ = types.MatrixOf(kind, rows, columns)
	}
}

// parseDimensions wraps t in the array dimensions that follow, if any.
func (p *parser) parseDimensions(t *types.Type) *types.Type {
	var lengths []types.Length
	for p.is(pp.LBracket) {
		pos := p.next()
		if len(lengths)+t.Rank() >= maxRank {
			p.fatalf(pos, "the array has too many dimensions: the limit is %d", maxRank)
		}
		var length types.Length
		if !p.is(pp.RBracket) {
			length = p.arrayLength(p.parseAssignment())
		} else if len(lengths) > 0 {
			p.errorf(pos, "only the first dimension of an array can be left open")
			length.N = 1
		}
		p.expect(pp.RBracket)
		lengths = append(lengths, length)
	}
	if t.IsUnsized() && lengths == nil { // each declaration learns its own length
		return types.ArrayOf(t.Elem, t.Len)
	}
	for i := len(lengths) - 1; i >= 0; i-- {
		t = types.ArrayOf(t, lengths[i])
	}
	return t
}

func (p *parser) arrayLength(n *ast.Node) types.Length {
	if n.IsSpecConstant() && n.Type.IsScalar() && n.Type.Kind.IsInteger() {
		length := types.Length{N: 1, Spec: n}
		if n.Values != nil {
			length.N = max(int(n.Values[0].Int()), 1)
		}
		return length
	}
	size, ok := constantInt(n)
	if ok && size > 0 {
		return types.Length{N: size}
	}
	if n.IsConstant() && n.Type.Kind.IsInteger() && n.Values[0].Int() > math.MaxInt32 {
		p.errorf(n.Pos, "the array is too long: the limit is %d elements", math.MaxInt32)
	} else if !n.IsInvalid() {
		p.errorf(n.Pos, "the length of an array must be a positive constant integer")
	}
	return types.Length{N: 1}
}
