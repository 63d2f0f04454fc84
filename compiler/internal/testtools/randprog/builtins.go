package randprog

import (
	"slices"
	"strings"
)

// A signature is a family of overloads. Its shape is the result and then the
// parameters, each a letter for its relation to the family's type T:
//
//	T itself; s its scalar; b, i, u, f its shape in bool, int, uint, float
//	2, 3, 4 float vectors; B a bool
//	P, N, F a T that is positive, not positive, or a fraction; p a positive s
//	V a T that is not constant
//
// P, N, F and p keep constants within each function's domain, outside which the
// result is undefined. V is for functions that glslang folds inexactly.
type signature struct {
	names   string
	shape   string
	kinds   []kind
	least   int  // components of T
	varying bool // never a constant expression
}

var (
	singles  = []kind{floatKind}
	floats   = []kind{floatKind, doubleKind}
	signed   = []kind{intKind, floatKind, doubleKind}
	integers = []kind{intKind, uintKind}
	numbers  = []kind{intKind, uintKind, floatKind, doubleKind}
	bools    = []kind{boolKind}
)

var signatures = []signature{
	{names: "radians degrees sin cos tan atan", shape: "TT", kinds: singles},
	{names: "sinh cosh tanh asinh", shape: "TV", kinds: singles, varying: true},
	{names: "exp exp2 asin acos", shape: "TF", kinds: singles},
	{names: "log log2", shape: "TP", kinds: singles},
	{names: "floor ceil trunc fract roundEven", shape: "TT", kinds: floats},
	{names: "abs sign", shape: "TT", kinds: signed},
	{names: "min max", shape: "TTT", kinds: numbers},
	{names: "min max", shape: "TTs", kinds: numbers},
	{names: "clamp", shape: "TTTT", kinds: numbers},
	{names: "clamp", shape: "TTss", kinds: numbers},
	{names: "step reflect", shape: "TTT", kinds: floats},
	{names: "mod", shape: "TTP", kinds: floats},
	{names: "step", shape: "TsT", kinds: floats},
	{names: "mod", shape: "TTp", kinds: floats},
	{names: "mix faceforward", shape: "TTTT", kinds: floats},
	{names: "smoothstep", shape: "TNPT", kinds: floats},
	{names: "mix refract", shape: "TTTs", kinds: floats},
	{names: "mix", shape: "TTTb", kinds: floats},
	{names: "mix", shape: "TTTb", kinds: integers, varying: true},
	{names: "length", shape: "sT", kinds: floats},
	{names: "dot distance", shape: "sTT", kinds: floats},
	{names: "cross", shape: "333", kinds: singles},
	{names: "lessThan greaterThanEqual equal notEqual", shape: "bTT", kinds: numbers, least: 2},
	{names: "any all", shape: "BT", kinds: bools, least: 2},
	{names: "not", shape: "TT", kinds: bools, least: 2},
	{names: "isnan isinf", shape: "bT", kinds: floats},
	{names: "sqrt normalize inversesqrt", shape: "TP", kinds: floats},
	{names: "pow atan", shape: "TPF", kinds: singles},
	{names: "fma", shape: "TTTT", kinds: floats, varying: true},
	{names: "dFdx fwidth", shape: "TT", kinds: singles, varying: true},
	{names: "floatBitsToInt", shape: "iT", kinds: singles, varying: true},
	{names: "uintBitsToFloat", shape: "Tu", kinds: singles, varying: true},
	{names: "bitCount findLSB findMSB", shape: "iT", kinds: integers, varying: true},
	{names: "bitfieldReverse", shape: "TT", kinds: integers, varying: true},
	{names: "texture", shape: "42", kinds: singles, varying: true},
}

func (g *generator) builtIn(t *typ, depth int) string {
	if t.isMatrix() {
		return g.matrixBuiltIn(t, depth)
	}
	for range 30 {
		s := pick(g, signatures...)
		family := vector(pick(g, s.kinds...), max(pick(g, t.rows, 1+g.IntN(4)), s.least))
		if !t.isBasic() || g.es && family.kind == doubleKind || s.varying && g.constant || !related(family, s.shape[0]).equals(t) {
			continue
		}
		name := pick(g, strings.Fields(s.names)...)
		var args []string
		for _, letter := range []byte(s.shape[1:]) {
			args = append(args, confine(letter, g.expression(related(family, letter), depth)))
		}
		if name == "texture" {
			args = slices.Insert(args, 0, "tex")
		}
		return name + "(" + strings.Join(args, ", ") + ")"
	}
	return ""
}

func confine(letter byte, operand string) string {
	switch letter {
	case 'P', 'p':
		return "(abs(" + operand + ") + 0.5)"
	case 'N':
		return "(-abs(" + operand + "))"
	case 'F':
		return "fract(" + operand + ")"
	case 'V':
		return "(" + operand + " + varied.x)"
	case 'u': // the bits of a finite float
		return "(" + operand + " & 0x3fffffffu)"
	}
	return operand
}

func related(t *typ, letter byte) *typ {
	switch letter {
	case 'T', 'P', 'N', 'F', 'V':
		return t
	case 's', 'p':
		return scalar(t.kind)
	case 'B':
		return scalar(boolKind)
	case '2', '3', '4':
		return vector(floatKind, int(letter-'0'))
	}
	return t.withKind(kind(strings.IndexByte("biuf", letter)))
}

func (g *generator) matrixBuiltIn(t *typ, depth int) string {
	switch {
	case g.chance(3):
		return "outerProduct(" + g.expression(vector(t.kind, t.rows), depth) + ", " + g.expression(vector(t.kind, t.cols), depth) + ")"
	case g.constant:
		return ""
	case g.chance(2):
		return "matrixCompMult(" + g.expression(t, depth) + ", " + g.expression(t, depth) + ")"
	}
	return "transpose(" + g.expression(&typ{kind: t.kind, rows: t.cols, cols: t.rows}, depth) + ")"
}
