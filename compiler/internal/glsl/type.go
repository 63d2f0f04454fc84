package glsl

// This file is the grammar of types, with the rules that a type has wherever it stands.

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

const (
	maxArrayRank   = 64
	maxArrayLength = math.MaxInt32
)

var (
	arrayValueGate    = since(300, 120, ext.X3DL_array_objects)
	arrayOfArraysGate = since(310, 430)
)

// A qualifiedType is what stands before the names of a declaration.
type qualifiedType struct {
	qualifiers
	typ     *types.Type
	typePos source.Pos
}

// qualifiedType parses the type of a variable or function, after its qualifiers.
func (p *parser) qualifiedType(q qualifiers) qualifiedType {
	t := p.specifiedType(q)
	if q.present {
		p.fixStorage(q.pos, &t.qualifiers)
		p.checkInvariant(q.pos, t.Qualifier)
		p.rejectModes(&t.qualifiers)
		if p.scopes.AtGlobal() {
			p.checkGlobalType(q.pos, t.typ, t.Qualifier)
		}
	}
	p.completeType(&t)
	interpolated := p.stage == ast.Vertex && t.Storage == types.Out || p.stage == ast.Fragment && t.Storage == types.In
	if interpolated && !t.Has(types.InterpolationFlags) {
		t.Flags |= types.Smooth
	}
	return t
}

func (p *parser) specifiedType(q qualifiers) qualifiedType {
	t := qualifiedType{qualifiers: q, typePos: p.tok.Pos}
	if t.typ = p.typeSpecifier(); t.typ.IsArray() {
		p.require(t.typePos, "an array length before the name", arrayValueGate)
	}
	return t
}

// completeType fills in the storage and precision that the source leaves out.
func (p *parser) completeType(t *qualifiedType) {
	if t.Storage == types.Temp && p.scopes.AtGlobal() && (!t.present || t.hasPrecision) {
		t.Storage = types.Global
	}
	if t.Precision == types.NoPrecision {
		t.Precision = p.defaultPrecision(t.typ)
	}
	if t.Precision == types.NoPrecision || !t.typ.Kind.HasPrecision() {
		p.checkPrecision(t.typePos, t.typ, &t.Qualifier)
	}
}

// atType reports whether a type starts here.
func (p *parser) atType() bool {
	if p.tok.Kind == pp.Ident {
		sym := p.lookupToken()
		return sym != nil && sym.Kind == sema.TypeName
	}
	return p.tok.Kind >= kwType && p.tok.Kind < kwQualifier
}

// typeSpecifier parses a type without qualifiers, with any array lengths.
func (p *parser) typeSpecifier() *types.Type {
	p.enter()
	t := p.arraySuffix(p.baseType())
	p.leave()
	return t
}

func (p *parser) baseType() *types.Type {
	var t *types.Type
	switch p.tok.Kind {
	case kwStruct:
		return p.structSpecifier()
	case kwSpirvType:
		return p.spirvTypeSpecifier()
	case kwType:
		if t = p.namedType(); t.Kind.Bits() != 32 || !t.Kind.IsBasic() {
			p.checkTypeKeyword(t)
		}
	case pp.Ident:
		if !p.atType() {
			return p.unknownType()
		}
		t = p.lookupToken().Type
	default:
		p.expected("a type")
	}
	if pos := p.next(); p.tok.Kind == pp.Less || takesParameters(t) {
		return p.parameterizedType(pos, t)
	}
	return t
}

// unknownType reports a name that stands where a type must. It abandons the declaration unless a declarator follows.
func (p *parser) unknownType() *types.Type {
	name := p.text()
	if !p.isInDoubt(name, nil) && !p.onOneLine(p.unsureLine, p.tok.Pos) {
		if d := p.errorf(p.tok.Pos, "'%s' is not a type", name); !p.explainKeyword(d, name) {
			p.diags.Suggest(d, name, slices.Values(p.typeAndQualifierNames()))
		}
	}
	if p.lookup(name) == nil {
		p.addDoubt(name, doubt{depth: sema.GlobalDepth})
	}
	ends := []pp.Kind{pp.Semicolon, pp.Comma, pp.Assign, pp.LParen, pp.RParen, pp.LBracket}
	if p.peek(1).Kind != pp.Ident || !slices.Contains(ends, p.peek(2).Kind) || p.lookup(name) != nil || p.prevKind == pp.Ident {
		p.abandon()
	}
	p.syntaxErrors++
	p.next()
	return types.InvalidType
}

func (p *parser) typeAndQualifierNames() []string {
	names := slices.AppendSeq(slices.Collect(samplerNames), p.scopes.Names())
	for i := range keywordEntries {
		names = append(names, keywordEntries[i].name)
	}
	return slices.DeleteFunc(names, func(name string) bool {
		if sym := p.scopes.Lookup(name); sym != nil {
			return sym.Kind != sema.TypeName
		}
		word, ok := findKeyword(name)
		return !ok || word.kind < kwType || !p.isKeyword(word)
	})
}

// checkTypeKeyword checks what the current token's type needs beyond being a keyword.
func (p *parser) checkTypeKeyword(t *types.Type) {
	pos := p.tok.Pos
	switch t.Kind {
	case types.Int64, types.Uint64:
		p.require(pos, "a 64-bit integer type", since(0, 400, ext.NV_gpu_shader5))
	case types.Double:
		if p.isKeyword(p.word()) {
			p.require(pos, "a 64-bit float type", doubleGate)
		}
	case types.AtomicUint:
		if p.vulkan && p.opts.Relaxed == nil {
			p.errorf(pos, "Vulkan has no atomic counters: use atomicAdd on a member of a buffer block")
		}
	case types.Sampler:
		if class := t.Sampler.Class; class == types.SubpassInput || class == types.Attachment {
			p.requireStage(pos, quote(p.text()), fragmentStage)
		}
	}
}

// arraySuffix parses any "[n]", and returns those arrays of elem.
func (p *parser) arraySuffix(elem *types.Type) *types.Type {
	if p.tok.Kind != pp.LBracket {
		return elem
	}
	return p.arrays(elem)
}

func (p *parser) arrays(elem *types.Type) *types.Type {
	start := p.tok.Pos
	lengths := make([]types.Length, 0, 4)
	for p.tok.Kind == pp.LBracket {
		var length types.Length
		if pos := p.next(); p.tok.Kind != pp.RBracket {
			length = p.arrayLength(pos, p.constantExpr())
		}
		p.expect(pp.RBracket)
		if lengths = append(lengths, length); len(lengths)+elem.Rank() > maxArrayRank {
			p.fatalf(start, "the array has too many dimensions: the limit is %d", maxArrayRank)
		}
	}
	for i := len(lengths) - 1; i >= 0; i-- {
		elem = p.b.Type(types.ArrayOf(elem, lengths[i]))
	}
	if elem.Elem.IsArray() {
		p.require(start, "an array of arrays", arrayOfArraysGate)
	}
	return elem
}

// arrayLength checks the length of an array. After an error it is 1.
func (p *parser) arrayLength(pos source.Pos, n *ast.Node) types.Length {
	if n == p.signedLength { // so that "float b[a.length()]" has the type of a
		n = n.Args[0]
	}
	length, ok := constantLength(n)
	switch {
	case n.IsInvalid():
	case !ok || n.Type != types.IntType && n.Type != types.UintType:
		p.errorf(pos, "an array length must be a constant int or uint")
	case length.N <= 0:
		p.errorf(pos, "an array length must be positive, not %d", length.N)
	case length.N > maxArrayLength:
		p.errorf(pos, "the array is too long: the limit is %d elements", maxArrayLength)
	case length.Spec != nil:
		return p.withDefault(length)
	default:
		return length
	}
	return types.Length{N: 1, Invalid: true}
}

// withDefault gives a specialized length its default, by which a block is laid out (GLSL 4.60,
// "Specialization-Constant Qualifier"). One that is no valid length must be specialized, and stays 1.
func (p *parser) withDefault(length types.Length) types.Length {
	if value := p.b.Default(length.Spec.(*ast.Node)); value != nil {
		if n := value.Values[0].Int(); n > 0 && n <= maxArrayLength {
			length.N = int(n)
		}
	}
	return length
}

// constantLength returns the value of a constant integer or bool. An operation
// on specialization constants counts as 1.
func constantLength(n *ast.Node) (types.Length, bool) {
	switch {
	case !n.Type.IsScalar() || !n.Type.Kind.IsInteger() && n.Type.Kind != types.Bool:
		return types.Length{}, false
	case n.IsConstant():
		return types.Length{N: int(n.Values[0].Int())}, true
	case n.IsSpecConstant() && n.Op == ast.OpSymbol && len(n.Values) > 0:
		return types.Length{N: int(n.Values[0].Int()), Spec: n}, true
	case n.IsSpecConstant(), n.Op == ast.OpArrayLength && n.Args[0].Type.IsCoopMatrix():
		return types.Length{N: 1, Spec: n}, true
	default:
		return types.Length{}, false
	}
}

func isNarrowInteger(t *types.Type) bool {
	return t.IsScalar() && t.Kind.IsInteger() && t.Kind.Bits() <= 32
}

// ownArrays returns t with arrays that one declarator can size without touching the others.
func ownArrays(t *types.Type) *types.Type { return t.WithBase(t.Base()) }

// requireLengths reports an error unless every dimension of t has a length.
func (p *parser) requireLengths(pos source.Pos, t *types.Type) {
	for ; t.IsArray(); t = t.Elem {
		if t.IsUnsized() {
			p.errorf(pos, "this array needs a length")
			return
		}
	}
}

// checkLengths checks which dimensions of an array without an initializer may
// be unsized or specialized.
func (p *parser) checkLengths(pos source.Pos, t *types.Type, q types.Qualifier, lastMember bool) {
	for inner := t.Elem; inner.IsArray(); inner = inner.Elem {
		switch {
		case inner.IsUnsized():
			p.errorf(pos, "only the first dimension of an array can be left without a length")
			inner.Len.N = 1
		case inner.Len.Spec != nil && q.Storage > types.Const && q.Storage != types.Shared:
			p.errorf(pos, "a specialization constant can size only the first dimension of this array")
		}
	}
	runtimeSized := lastMember && (q.Storage == types.Buffer || isHeapBlock(q) || q.Storage == types.Uniform && p.on(ext.EXT_uniform_buffer_unsized_array))
	sizedByStage := p.stage.IsArrayed(q) && p.allows(*stageVersions[p.stage].gate) || p.stage == ast.TessEvaluation && q.Storage == types.Out
	if p.es && !runtimeSized && !sizedByStage {
		p.requireLengths(pos, t)
	}
}

// requireArithmeticKinds checks that t holds no kind that only a storage extension provides.
func (p *parser) requireArithmeticKinds(pos source.Pos, t *types.Type) {
	t.Contains(func(u *types.Type) bool {
		switch u.Kind {
		case types.Float16:
			return !p.require(pos, "a 16-bit float outside a uniform or buffer block", float16ArithmeticGate)
		case types.Int16, types.Uint16:
			return !p.require(pos, "a 16-bit integer outside a uniform or buffer block", int16ArithmeticGate)
		case types.Int8, types.Uint8:
			return !p.require(pos, "an 8-bit integer outside a uniform or buffer block", int8ArithmeticGate)
		default:
			return false
		}
	})
}
