package check

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file gives literals their types.

func (c *checker) number(e *syntax.Expr) *ast.Node {
	var v ast.Value
	if e.Kind == syntax.IntLit {
		v = ast.IntValue(c.integerKind(e), int64(e.Value))
	} else {
		v = ast.FloatValue(c.floatKind(e.Suffix), math.Float64frombits(e.Value))
	}
	switch n := c.literal(e.Pos, v); {
	case e.Suffix == pp.NoSuffix && c.Rules.Literals == lower.FlexibleLiterals:
		return lower.Flavored(n, lower.LiteralFlavor)
	case e.Suffix == pp.SuffixHF && !c.Opts.Native16:
		return c.Rounded(lower.Flavored(n, lower.HalfFlavor))
	default:
		return c.Rounded(n)
	}
}

func (c *checker) literal(pos source.Pos, v ast.Value) *ast.Node {
	n := c.B.Scalar(pos, v)
	n.Literal = true
	return n
}

// integerKind returns the first kind that holds a literal, of those that its suffix and base allow.
func (c *checker) integerKind(e *syntax.Expr) types.Kind {
	unsigned, long := e.Suffix == pp.SuffixU || e.Suffix == pp.SuffixUL, e.Suffix == pp.SuffixL || e.Suffix == pp.SuffixUL
	staysSigned := c.Rules.Literals == lower.CLiterals && e.Text[0] != '0' && !unsigned
	switch {
	case !long && !unsigned && e.Value <= math.MaxInt32:
		return types.Int
	case !long && !staysSigned && e.Value <= math.MaxUint32:
		return types.Uint
	case !unsigned && (e.Value <= math.MaxInt64 || long && c.Rules.Literals == lower.WordLiterals):
		return types.Int64
	}
	return types.Uint64
}

func (c *checker) floatKind(suffix pp.Suffix) types.Kind {
	switch {
	case suffix == pp.SuffixLF:
		return types.Double
	case suffix == pp.SuffixHF && c.Opts.Native16:
		return types.Float16
	}
	return types.Float
}

func isLiteralScalar(n *ast.Node) bool {
	return lower.FlavorOf(n) == lower.LiteralFlavor && n.IsConstant() && n.Type.IsScalar()
}

// widened returns a literal at the 64 bits with which literals are computed.
func (c *checker) widened(n *ast.Node) *ast.Node {
	switch k := n.Type.Kind; {
	case k.IsFloat():
		return c.B.Scalar(n.Pos, ast.FloatValue(types.Double, n.Values[0].Float()))
	case k == types.Uint64:
		return n
	}
	return c.B.ConvertKind(n, types.Int64)
}

// narrowed returns the result of literals as the literal that would be written for it.
func (c *checker) narrowed(n *ast.Node) *ast.Node {
	if !n.IsConstant() || !n.Type.Kind.IsNumeric() {
		return n
	}
	v := n.Values[0]
	switch i := v.Int(); {
	case v.Kind.IsFloat():
		v = ast.FloatValue(types.Float, v.Float())
	case v.Kind == types.Uint64 && i < 0:
	case i == int64(int32(i)):
		v = ast.IntValue(types.Int, i)
	case i == int64(uint32(i)):
		v = ast.IntValue(types.Uint, i)
	}
	return lower.Flavored(c.B.Scalar(n.Pos, v), lower.LiteralFlavor)
}
