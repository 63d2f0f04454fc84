package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Flavor is what HLSL's type of a value says beyond its type in the tree.
// Half and min16float are floats there, and an enum is an integer. The Tag of a
// node or field holds it. Without rules.ownTypes it decides nothing.
type Flavor uint16

const (
	Ordinary Flavor = iota
	HalfFlavor
	MinFlavor     // a minimum precision
	LiteralFlavor // a number without a suffix, or a result of such numbers alone
	FirstEnum     // and on, by the index into enums
)

type flavors struct {
	OfVariable map[*ast.Var]Flavor // those that are not ordinary
	EnumNames  []string            // by flavor, from firstEnum
	relaxed    []*ast.Node         // the operations at a minimum precision
}

func FlavorOf(n *ast.Node) Flavor { return Flavor(n.Tag) }

func Flavored(n *ast.Node, f Flavor) *ast.Node {
	n.Tag = uint16(f)
	return n
}

func (p *Program) NoteFlavor(v *ast.Var, d *Declared) {
	if d.Flavor != Ordinary {
		Put(&p.OfVariable, v, d.Flavor)
	}
}

// Meet gives the result of an operation the flavor at which its operands meet:
// that of the highest rank among those of its kind ([Conv.rank]).
func (p *Program) Meet(result *ast.Node, operands ...*ast.Node) *ast.Node {
	if !p.Rules.OwnTypes {
		return result
	}
	met, allLiteral := LiteralFlavor, len(operands) > 0
	for _, n := range operands {
		f := FlavorOf(n)
		if allLiteral = allLiteral && f == LiteralFlavor; f >= FirstEnum {
			f = Ordinary
		}
		if n.Type.Kind == result.Type.Kind {
			met = min(met, f)
		}
	}
	if met == LiteralFlavor && (!allLiteral || !result.Type.Kind.IsNumeric()) {
		met = Ordinary
	}
	if op := result.Op; met == MinFlavor && (op.IsBinary() || op.IsIntrinsic()) && !slices.Contains(operands, result) {
		p.relaxed = append(p.relaxed, result)
	}
	return Flavored(result, met)
}

// finishPrecision relaxes what has a minimum precision. Any sooner, the builder
// would hand it down to operands of full precision, as GLSL wants.
func (p *Program) finishPrecision() {
	for _, n := range p.relaxed {
		n.Qual.Precision = types.Medium
	}
	for v, f := range p.OfVariable {
		if f == MinFlavor && p.Rules.OwnTypes && v.Type.IsBasic() && v.Qual.Storage == types.Temp {
			v.Qual.Precision = types.Medium
		}
	}
}

// Rounded gives a folded float the precision of its type.
func (p *Program) Rounded(n *ast.Node) *ast.Node {
	if !p.Rules.roundConstants || !n.IsConstant() || FlavorOf(n) == LiteralFlavor {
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

// Adapt gives a literal the kind k of what it meets, unless that would lose its fraction or its high word.
func (p *Program) Adapt(n *ast.Node, k types.Kind) *ast.Node {
	own := n.Type.Kind
	if FlavorOf(n) != LiteralFlavor || !k.IsNumeric() || k.IsInteger() && (own.IsFloat() || own.Bits() == 64 && k.Bits() < 64) {
		return n
	}
	return Flavored(p.B.ConvertKind(n, k), LiteralFlavor)
}

// AdaptAll adapts the literals among operands to the kind at which the others meet.
func (p *Program) AdaptAll(operands []*ast.Node) {
	met := types.Invalid
	for _, n := range operands {
		if FlavorOf(n) != LiteralFlavor && n.Type.IsBasic() {
			met = max(met, n.Type.Kind)
		}
	}
	for i, n := range operands {
		operands[i] = p.Adapt(n, met)
	}
}

// NameOf is TypeName for a type with its flavor.
func (p *Program) NameOf(t *types.Type, f Flavor) string {
	name := TypeName(t)
	switch rest := strings.TrimPrefix(name, t.Kind.String()); {
	case t.Kind == types.Sampler && t.Sampler.Tag != 0:
		object, _, _ := strings.Cut(name, "<")
		_, dimensions, _ := strings.Cut(name, ">")
		return object + "<" + p.NameOf(texelVector(t.Sampler), Flavor(t.Sampler.Tag)) + ">" + dimensions
	case !p.Rules.OwnTypes || !t.Kind.IsNumeric():
	case f == HalfFlavor:
		return "half" + rest
	case f == MinFlavor:
		return "min16" + name
	case f >= FirstEnum:
		return cmp.Or(p.EnumNames[f-FirstEnum], t.Kind.String()) + rest
	}
	return name
}
