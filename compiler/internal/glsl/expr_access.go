package glsl

import (
	"cmp"
	"math"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file holds the rules of indexing, member selection, swizzles and length().

var (
	dynamicIndexGate  = since(320, 400, ext.EXT_gpu_shader5, ext.OES_gpu_shader5, ext.ARB_gpu_shader5, ext.NV_gpu_shader5)
	dynamicBlockGate  = since(320, anyDesktop, ext.EXT_gpu_shader5, ext.OES_gpu_shader5)
	scalarSwizzleGate = since(0, 420, ext.ARB_shading_language_420pack)
)

func (p *parser) index(pos source.Pos, base, index *ast.Node) *ast.Node {
	t := base.Type
	p.warnOfWriteOnly(index)
	switch {
	case base.IsInvalid():
		return base
	case t.Shape == types.Single && (!t.IsReference() || t.IsBufferType()) || t.Shape == types.Tensor:
		p.errorf(pos, "%s cannot be indexed: %s is not an array, matrix or vector", describeOperand(base), t)
		return p.b.Invalid(pos)
	case !p.checkIndexType(index):
		return p.b.Invalid(pos)
	case t.IsReference():
		p.requireExtension(pos, "indexing a buffer reference", ext.EXT_buffer_reference2)
		return p.binary(pos, ast.OpAdd, base, index)
	case t.IsVector():
		p.requireArithmetic(pos, "[]", t)
	}
	if p.sizeOperand(base); t.IsUnsized() || t.IsOpaque() || t.Kind == types.Block || base.Qual.Storage.IsOutput() {
		index = p.b.Demand(index) // such an array may take no other index
	}
	if !index.IsConstant() {
		p.checkVariableIndex(pos, base)
	} else if !p.checkIndexRange(pos, base, index.Values[0]) {
		index = p.b.Int(index.Pos, 0)
	}
	return p.b.Index(pos, base, index)
}

func (p *parser) checkIndexType(index *ast.Node) bool {
	t := index.Type
	if t.IsScalar() && t.Kind.IsInteger() && (t.Kind.Bits() == 32 || p.takesWideIndex(t.Kind)) {
		return true
	}
	if !t.IsInvalid() {
		p.errorf(index.Pos, "an index must be an int or a uint, not %s", t)
	}
	return false
}

func (p *parser) takesWideIndex(k types.Kind) bool {
	return p.b.Converts(k, types.Uint, ast.OpIndex) || k.Bits() == 64 && p.on(ext.EXT_shader_64bit_indexing)
}

// maxImplicitLength bounds the length that an index gives an unsized array.
const maxImplicitLength = math.MaxInt32

func (p *parser) checkIndexRange(pos source.Pos, base *ast.Node, index ast.Value) bool {
	t, length := base.Type, maxImplicitLength
	switch {
	case t.Len.Invalid:
	case t.IsSized() && (t.Len.Spec == nil || t.Len.Spec.(*ast.Node).Op == ast.OpSymbol):
		length = t.Len.N
	case t.IsMatrix():
		length = int(t.Cols)
	case t.IsVector():
		length = int(t.Rows)
	case t.IsWideVector() && t.Params[0].Spec == nil:
		length = t.Params[0].N
	case t.IsUnsized() && isRuntimeArray(base) && index.Int() >= maxImplicitLength && p.on(ext.EXT_shader_64bit_indexing):
		return true
	case t.IsUnsized():
		length = builtInArrayLimit(base.Qual.BuiltIn)
	}
	if i := index.Int(); i < 0 || i >= int64(length) {
		p.errorf(pos, "index %s is out of range for %s of type %s", index, describeOperand(base), t)
		return false
	}
	return true
}

// builtInArrayLimit is the most elements that an unsized array of that meaning can have.
func builtInArrayLimit(b types.BuiltIn) int {
	switch b {
	case types.BuiltInClipDistance:
		return builtin.MaxClipDistances
	case types.BuiltInCullDistance:
		return builtin.MaxCullDistances
	case types.BuiltInSampleMask:
		return (builtin.MaxSamples + 31) / 32
	default:
		return maxImplicitLength
	}
}

func (p *parser) checkVariableIndex(pos source.Pos, base *ast.Node) {
	t, q := base.Type, base.Qual
	isResource := t.IsOpaque() && t.Kind != types.AtomicUint || t.Kind == types.Block && q.Storage.IsUniformOrBuffer()
	switch {
	case !t.IsUnsized() || isRuntimeArray(base) || isHeapBlock(q) || q.BuiltIn == types.BuiltInSampleMask:
	case q.Storage == types.Uniform && isLastMember(base) && p.on(ext.EXT_uniform_buffer_unsized_array):
	case isResource:
		p.requireExtension(pos, "a variable index into an unsized array of resources", ext.EXT_nonuniform_qualifier)
	case !p.lostGlobal:
		p.errorf(pos, "%s needs a size before it is indexed with a variable", describeOperand(base))
	}
	switch {
	case t.Kind == types.Block && q.Storage == types.Buffer:
		p.require(pos, "a variable index into an array of buffer blocks", desktopOnly)
	case t.Kind == types.Block && q.Storage == types.Uniform:
		p.require(pos, "a variable index into an array of uniform blocks", dynamicBlockGate)
	case p.stage == ast.Fragment && q.Storage.IsOutput() && q.BuiltIn != types.BuiltInSampleMask:
		p.require(pos, "a variable index into a fragment output", desktopOnly)
	case t.Kind == types.Sampler && p.version >= 130:
		p.require(pos, "a variable index into an array of samplers or images", dynamicIndexGate)
	}
}

// isRuntimeArray reports whether n is the last member of a buffer block.
func isRuntimeArray(n *ast.Node) bool { return n.Qual.Storage == types.Buffer && isLastMember(n) }

func isLastMember(n *ast.Node) bool {
	if n.Op != ast.OpMember {
		return false
	}
	block := n.Args[0].Type
	if block.Referent != nil {
		block = block.Referent.Block
	}
	return n.FieldIndex() == len(block.Record.Fields)-1
}

// field returns base.name.
func (p *parser) field(pos source.Pos, base *ast.Node, name string) *ast.Node {
	switch t := base.Type; {
	case t.IsInvalid():
	case t.IsRecord():
		return p.member(pos, base, t, name)
	case t.IsReference():
		return p.member(pos, base, t.Referent.Block, name)
	case name == "length":
		p.errorf(pos, "length is a method: write length()")
	case t.IsScalarOrVector():
		return p.swizzle(pos, base, name)
	case t.IsArray():
		p.errorf(pos, "%s is an array: index it before selecting '%s'", describeOperand(base), name)
	default:
		p.errorf(pos, "%s has no members or swizzles", t)
	}
	return p.b.Invalid(pos)
}

func (p *parser) member(pos source.Pos, base *ast.Node, t *types.Type, name string) *ast.Node {
	i := p.memberIndex(t.Record, name)
	if i < 0 || t.Record.Fields[i].Hidden {
		p.diags.Suggest(p.errorf(pos, "%s has no member '%s'", t, name), name, func(yield func(string) bool) {
			for _, f := range t.Record.Fields {
				if !f.Hidden && !yield(f.Name) {
					return
				}
			}
		})
		return p.b.Invalid(pos)
	}
	p.noteMemberUse(pos, base, i)
	return p.b.Member(pos, base, i)
}

// swizzleLetters holds the three sets of component names, four letters each.
const swizzleLetters = "xyzwrgbastpq"

func (p *parser) swizzle(pos source.Pos, base *ast.Node, letters string) *ast.Node {
	t := base.Type
	s, problem := parseSwizzle(letters, int(t.Rows))
	if problem != "" {
		p.errorf(pos, "'%s' is no swizzle of %s: %s", letters, t, problem)
		return p.b.Invalid(pos)
	}
	if s.Len > 1 {
		p.requireArithmetic(pos, "a swizzle", t)
	}
	if t.IsVector() {
		return p.b.Swizzle(pos, base, s)
	}
	p.require(pos, "a swizzle of a scalar", scalarSwizzleGate)
	if s.Len == 1 {
		return base
	}
	n := p.b.Aggregate(pos, types.VectorOf(t.Kind, int(s.Len)), types.Qualifier{}, base)
	if base.IsSpecConstant() {
		sema.MakeSpecConstant(n)
	}
	return n
}

func parseSwizzle(letters string, size int) (s ast.Swizzle, problem string) {
	if len(letters) > len(s.Index) {
		return s, "it has more than four components"
	}
	set := strings.IndexByte(swizzleLetters, letters[0]) / 4
	for i := range len(letters) {
		switch at := strings.IndexByte(swizzleLetters, letters[i]); {
		case at < 0:
			return s, "components are named xyzw, rgba or stpq"
		case at/4 != set:
			return s, "it mixes the sets xyzw, rgba and stpq"
		case at%4 >= size:
			return s, "there is no component " + letters[i:i+1]
		default:
			s.Append(at % 4)
		}
	}
	return s, ""
}

// length returns base.length().
func (p *parser) length(pos source.Pos, base *ast.Node) *ast.Node {
	t := base.Type
	if t.IsArray() {
		p.require(pos, "length()", arrayValueGate)
		p.sizeOperand(base)
	}
	switch {
	case t.IsInvalid():
	case t.IsVector() || t.IsMatrix():
		p.require(pos, "length() of a vector or matrix", scalarSwizzleGate)
		return p.b.Int(pos, int(cmp.Or(t.Cols, t.Rows)))
	case t.IsSized() && t.Len.Spec != nil:
		n := p.b.ConvertKind(t.Len.Spec.(*ast.Node), types.Int) // whatever the type of the size
		if n != t.Len.Spec {
			p.signedLength = n
		}
		return n
	case t.IsSized():
		return p.b.Int(pos, t.Len.N)
	case t.IsWideVector() || t.Shape == types.CoopMatrixNV:
		n := p.b.Node(ast.OpArrayLength, base.Pos, types.IntType, base)
		if t.Shape == types.CoopMatrixNV {
			sema.MakeSpecConstant(n)
		}
		return n
	case t.IsUnsized() && base.Qual.BuiltIn == types.BuiltInSampleMask:
		return p.b.Int(pos, builtInArrayLimit(base.Qual.BuiltIn))
	case t.IsUnsized() && isRuntimeArray(base) && base.Args[0].Type.IsReference() && !base.Args[0].Type.IsBufferType():
		p.errorf(pos, "%s lies behind a buffer reference, which does not know its length", describeOperand(base))
	case t.IsCoopMatrix() || t.IsUnsized() && isRuntimeArray(base):
		return p.b.Node(ast.OpArrayLength, base.Pos, types.IntType, base)
	case t.IsUnsized():
		p.errorf(pos, "%s needs a size before its length is taken", describeOperand(base))
		return p.b.Int(pos, 1)
	default:
		p.errorf(pos, "%s has no length()", t)
	}
	return p.b.Invalid(pos)
}

// length64 returns base.length64(), from GL_EXT_shader_64bit_indexing.
func (p *parser) length64(pos source.Pos, base *ast.Node) *ast.Node {
	p.requireExtension(pos, "length64()", ext.EXT_shader_64bit_indexing)
	n := p.length(pos, base)
	if n.Op == ast.OpArrayLength && base.Type.IsArray() {
		n.Type = types.Of(types.Int64)
		return n
	}
	return p.b.ConvertKind(n, types.Int64)
}
