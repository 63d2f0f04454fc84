package hlsl

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A flavor is what HLSL's type of a value says beyond its type in the tree.
// Half and min16float are floats there, and an enum is an integer. The Tag of a
// node or field holds it. Without rules.ownTypes it decides nothing.
type flavor uint16

const (
	ordinary flavor = iota
	halfFlavor
	minFlavor     // a minimum precision
	literalFlavor // a number without a suffix, or a result of such numbers alone
	firstEnum     // and on, by the index into enums
)

type flavors struct {
	ofVariable map[*ast.Var]flavor // those that are not ordinary
	enums      []*enum
	relaxed    []*ast.Node // the operations at a minimum precision
}

func flavorOf(n *ast.Node) flavor { return flavor(n.Tag) }

func flavored(n *ast.Node, f flavor) *ast.Node {
	n.Tag = uint16(f)
	return n
}

func (p *program) noteFlavor(v *ast.Var, d *declared) {
	if d.flavor != ordinary {
		put(&p.ofVariable, v, d.flavor)
	}
}

// meet gives the result of an operation the flavor at which its operands meet:
// that of the highest rank among those of its kind ([Conv.rank]).
func (p *program) meet(result *ast.Node, operands ...*ast.Node) *ast.Node {
	if !p.rules.ownTypes {
		return result
	}
	met, allLiteral := literalFlavor, len(operands) > 0
	for _, n := range operands {
		f := flavorOf(n)
		if allLiteral = allLiteral && f == literalFlavor; f >= firstEnum {
			f = ordinary
		}
		if n.Type.Kind == result.Type.Kind {
			met = min(met, f)
		}
	}
	if met == literalFlavor && (!allLiteral || !result.Type.Kind.IsNumeric()) {
		met = ordinary
	}
	if op := result.Op; met == minFlavor && (op.IsBinary() || op.IsIntrinsic()) && !slices.Contains(operands, result) {
		p.relaxed = append(p.relaxed, result)
	}
	return flavored(result, met)
}

// finishPrecision relaxes what has a minimum precision. Any sooner, the builder
// would hand it down to operands of full precision, as GLSL wants.
func (p *program) finishPrecision() {
	for _, n := range p.relaxed {
		n.Qual.Precision = types.Medium
	}
	for v, f := range p.ofVariable {
		if f == minFlavor && p.rules.ownTypes && v.Type.IsBasic() && v.Qual.Storage == types.Temp {
			v.Qual.Precision = types.Medium
		}
	}
}

func (p *program) number(e *syntax.Expr) *ast.Node {
	var v ast.Value
	if e.Kind == syntax.IntLit {
		v = ast.IntValue(p.integerKind(e), int64(e.Value))
	} else {
		v = ast.FloatValue(p.floatKind(e.Suffix), math.Float64frombits(e.Value))
	}
	switch n := p.literal(e.Pos, v); {
	case e.Suffix == pp.NoSuffix && p.rules.literals == flexibleLiterals:
		return flavored(n, literalFlavor)
	case e.Suffix == pp.SuffixHF && !p.opts.Native16:
		return p.rounded(flavored(n, halfFlavor))
	default:
		return p.rounded(n)
	}
}

func (p *program) literal(pos source.Pos, v ast.Value) *ast.Node {
	n := p.b.Scalar(pos, v)
	n.Literal = true
	return n
}

// integerKind returns the first kind that holds a literal, of those that its suffix and base allow.
func (p *program) integerKind(e *syntax.Expr) types.Kind {
	unsigned, long := e.Suffix == pp.SuffixU || e.Suffix == pp.SuffixUL, e.Suffix == pp.SuffixL || e.Suffix == pp.SuffixUL
	staysSigned := p.rules.literals == cLiterals && e.Text[0] != '0' && !unsigned
	switch {
	case !long && !unsigned && e.Value <= math.MaxInt32:
		return types.Int
	case !long && !staysSigned && e.Value <= math.MaxUint32:
		return types.Uint
	case !unsigned && (e.Value <= math.MaxInt64 || long && p.rules.literals == wordLiterals):
		return types.Int64
	}
	return types.Uint64
}

func (p *program) floatKind(suffix pp.Suffix) types.Kind {
	switch {
	case suffix == pp.SuffixLF:
		return types.Double
	case suffix == pp.SuffixHF && p.opts.Native16:
		return types.Float16
	}
	return types.Float
}

// rounded gives a folded float the precision of its type.
func (p *program) rounded(n *ast.Node) *ast.Node {
	if !p.rules.roundConstants || !n.IsConstant() || flavorOf(n) == literalFlavor {
		return n
	}
	round := func(v ast.Value) ast.Value {
		if v.Kind == types.Float {
			return ast.FloatValue(v.Kind, float64(float32(v.Float())))
		}
		return v
	}
	if slices.ContainsFunc(n.Values, func(v ast.Value) bool { return round(v) != v }) {
		n.Values = slices.Clone(n.Values)
		for i, v := range n.Values {
			n.Values[i] = round(v)
		}
	}
	return n
}

func isLiteralScalar(n *ast.Node) bool {
	return flavorOf(n) == literalFlavor && n.IsConstant() && n.Type.IsScalar()
}

// widened returns a literal at the 64 bits with which literals are computed.
func (p *program) widened(n *ast.Node) *ast.Node {
	switch k := n.Type.Kind; {
	case k.IsFloat():
		return p.b.Scalar(n.Pos, ast.FloatValue(types.Double, n.Values[0].Float()))
	case k == types.Uint64:
		return n
	}
	return p.b.ConvertKind(n, types.Int64)
}

// narrowed returns the result of literals as the literal that would be written for it.
func (p *program) narrowed(n *ast.Node) *ast.Node {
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
	return flavored(p.b.Scalar(n.Pos, v), literalFlavor)
}

// adapt gives a literal the kind k of what it meets, unless that would lose its fraction or its high word.
func (p *program) adapt(n *ast.Node, k types.Kind) *ast.Node {
	own := n.Type.Kind
	if flavorOf(n) != literalFlavor || !k.IsNumeric() || k.IsInteger() && (own.IsFloat() || own.Bits() == 64 && k.Bits() < 64) {
		return n
	}
	return flavored(p.b.ConvertKind(n, k), literalFlavor)
}

// adaptAll adapts the literals among operands to the kind at which the others meet.
func (p *program) adaptAll(operands []*ast.Node) {
	met := types.Invalid
	for _, n := range operands {
		if flavorOf(n) != literalFlavor && n.Type.IsBasic() {
			met = max(met, n.Type.Kind)
		}
	}
	for i, n := range operands {
		operands[i] = p.adapt(n, met)
	}
}

// nameOf is TypeName for a type with its flavor.
func (p *program) nameOf(t *types.Type, f flavor) string {
	name := TypeName(t)
	switch rest := strings.TrimPrefix(name, t.Kind.String()); {
	case t.Kind == types.Sampler && t.Sampler.Tag != 0:
		return name[:strings.Index(name, "<")+1] + p.nameOf(texelVector(t.Sampler), flavor(t.Sampler.Tag)) + name[strings.Index(name, ">"):]
	case !p.rules.ownTypes || !t.Kind.IsNumeric():
	case f == halfFlavor:
		return "half" + rest
	case f == minFlavor:
		return "min16" + name
	case f >= firstEnum:
		return cmp.Or(p.enums[f-firstEnum].Name, t.Kind.String()) + rest
	}
	return name
}
