package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A declared is a type with all that a declaration says beside it.
type declared struct {
	name      string
	pos       source.Pos
	typ       *types.Type
	qual      types.Qualifier // its storage is not yet decided
	modifiers modifiers
	role      role
	primitive ast.Primitive // of a geometry shader's input
	pack      types.MatrixOrder
	enum      *ast.Enum // that it was declared with

	counterBinding types.Number
}

// modifiers are the keywords that decide a variable's storage.
type modifiers uint8

const (
	modStatic modifiers = 1 << iota
	modConst
	modUniform
	modGroupShared
	modIn
	modOut
)

func (d *declared) has(m modifiers) bool { return d.modifiers&m != 0 }

// A keyword is what a word before a type says.
type keyword struct {
	modifiers modifiers
	flags     types.Flags
	primitive ast.Primitive
	order     types.MatrixOrder
}

func lookupKeyword(word string) (k keyword, found bool) {
	switch word {
	case "const":
		k.modifiers = modConst
	case "static":
		k.modifiers = modStatic
	case "uniform":
		k.modifiers = modUniform
	case "groupshared":
		k.modifiers = modGroupShared
	case "in":
		k.modifiers = modIn
	case "out":
		k.modifiers = modOut
	case "inout":
		k.modifiers = modIn | modOut
	case "precise":
		k.flags = types.Precise
	case "volatile":
		k.flags = types.Volatile
	case "globallycoherent":
		k.flags = types.Coherent
	case "linear":
		k.flags = types.Smooth
	case "centroid":
		k.flags = types.Centroid
	case "nointerpolation":
		k.flags = types.Flat
	case "noperspective":
		k.flags = types.NoPerspective
	case "sample":
		k.flags = types.Sample
	case "point":
		k.primitive = ast.Points
	case "line":
		k.primitive = ast.Lines
	case "triangle":
		k.primitive = ast.Triangles
	case "lineadj":
		k.primitive = ast.LinesAdjacency
	case "triangleadj":
		k.primitive = ast.TrianglesAdjacency
	case "row_major", "column_major":
		k.order = matrixOrder(word)
	case "extern", "shared", "inline", "export", "snorm", "unorm":
	default:
		return k, false
	}
	return k, true
}

func (p *parser) atLayout() bool {
	return p.isWord("layout") && p.peek(1).Kind == pp.LParen && p.lookupFunctions("layout") == nil
}

func (p *parser) parseKeywords(d *declared) {
	for p.is(pp.Ident) {
		if p.atLayout() {
			p.parseLayout(d)
			continue
		}
		k, found := lookupKeyword(p.tok.Text)
		if !found || !isReserved(p.tok.Text) && p.peek(1).Kind != pp.Ident { // it is then a name
			return
		}
		p.next()
		d.modifiers |= k.modifiers
		d.qual.Flags |= k.flags
		p.hasPrecise = p.hasPrecise || k.flags == types.Precise
		d.primitive = max(d.primitive, k.primitive)
		if k.order != types.NoOrder {
			p.b.EditLayout(&d.qual).Matrix = k.order
		}
	}
}
