package facts

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// maxMacroTokens bounds a numeric macro, and with it the evaluator's recursion.
const maxMacroTokens = 1024

// A macroEvaluator computes the value that a macro has in shader code, where
// integers wrap and floats exist, unlike in #if.
type macroEvaluator struct {
	tokens []pp.Token
	named  map[string]ast.Value
	failed bool
	// unsigned says that an integer literal which is too large for int is a uint.
	unsigned bool
}

// evaluateMacro returns the value of arithmetic on literals and named constants.
func evaluateMacro(m pp.Macro, named map[string]ast.Value) (ast.Value, bool) {
	if len(m.Body) > maxMacroTokens {
		return ast.Value{}, false
	}
	e := &macroEvaluator{tokens: m.Body, named: named, unsigned: m.UnsignedLiterals}
	v := e.binary(1)
	return v, !e.failed && len(e.tokens) == 0
}

var macroOperators = [pp.NumKinds]struct {
	op         ast.Op
	precedence uint8
}{
	pp.Pipe: {ast.OpOr, 1}, pp.Caret: {ast.OpXor, 2}, pp.Amp: {ast.OpAnd, 3},
	pp.Shl: {ast.OpShiftLeft, 4}, pp.Shr: {ast.OpShiftRight, 4},
	pp.Plus: {ast.OpAdd, 5}, pp.Minus: {ast.OpSub, 5},
	pp.Star: {ast.OpMul, 6}, pp.Slash: {ast.OpDiv, 6}, pp.Percent: {ast.OpMod, 6},
}

// literalKinds leaves the microscaling formats invalid: they have no arithmetic.
var literalKinds = [pp.NumSuffixes]types.Kind{
	pp.NoSuffix: types.Int, pp.SuffixU: types.Uint, pp.SuffixL: types.Int64, pp.SuffixUL: types.Uint64,
	pp.SuffixS: types.Int16, pp.SuffixUS: types.Uint16, pp.SuffixF: types.Float, pp.SuffixLF: types.Double, pp.SuffixHF: types.Float16,
}

func (e *macroEvaluator) next() pp.Token {
	if len(e.tokens) == 0 {
		return pp.Token{}
	}
	t := e.tokens[0]
	e.tokens = e.tokens[1:]
	return t
}

func (e *macroEvaluator) fail() ast.Value {
	e.failed, e.tokens = true, nil
	return ast.IntValue(types.Int, 0)
}

func (e *macroEvaluator) binary(lowest uint8) ast.Value {
	x := e.unary()
	for len(e.tokens) > 0 && macroOperators[e.tokens[0].Kind].precedence >= lowest {
		operator := macroOperators[e.next().Kind]
		x = e.apply(operator.op, x, e.binary(operator.precedence+1))
	}
	return x
}

func (e *macroEvaluator) unary() ast.Value {
	switch t := e.next(); t.Kind {
	case pp.IntLit:
		if e.unsigned && t.Suffix == pp.NoSuffix && t.Value > math.MaxInt32 {
			t.Suffix = pp.SuffixU
		}
		return ast.IntValue(literalKinds[t.Suffix], int64(t.Value))
	case pp.FloatLit:
		if kind := literalKinds[t.Suffix]; kind != types.Invalid {
			return ast.FloatValue(max(kind, types.Float), t.Float())
		}
	case pp.Plus:
		return e.unary()
	case pp.Minus:
		if len(e.tokens) > 0 && e.tokens[0].Kind == pp.IntLit && e.tokens[0].Suffix == pp.NoSuffix && e.tokens[0].Value == -math.MinInt32 {
			e.next()
			return ast.IntValue(types.Int, math.MinInt32) // the only way to write the least int as one literal
		}
		return fold.Unary(ast.OpNegate, e.unary())
	case pp.Tilde:
		if x := e.unary(); !x.Kind.IsFloat() {
			return fold.Unary(ast.OpBitwiseNot, x)
		}
	case pp.LParen:
		if x := e.binary(1); e.next().Kind == pp.RParen {
			return x
		}
	case pp.Ident:
		return e.name(t.Text)
	}
	return e.fail()
}

// name evaluates a constant, or a conversion such as float(N).
func (e *macroEvaluator) name(name string) ast.Value {
	if v, ok := e.named[name]; ok {
		return v
	}
	for kind := types.Int8; kind <= types.Double; kind++ {
		if kind.String() != name || len(e.tokens) == 0 || e.tokens[0].Kind != pp.LParen {
			continue
		}
		if x := e.unary(); kind.IsFloat() || !x.Kind.IsFloat() || math.Abs(x.Float()) < 1<<31 {
			return fold.Convert(x, kind)
		}
	}
	return e.fail()
}

// apply folds x op y, and fails where the language gives that no value.
func (e *macroEvaluator) apply(op ast.Op, x, y ast.Value) ast.Value {
	kind := max(x.Kind, y.Kind) // kinds are in the order of implicit conversion
	switch {
	case kind.IsFloat() && op > ast.OpDiv,
		op.IsShift() && y.Uint() >= uint64(x.Kind.Bits()),
		!kind.IsFloat() && (op == ast.OpDiv || op == ast.OpMod) && y.Int() == 0:
		return e.fail()
	case op.IsShift():
		return fold.Scalar(op, x, y)
	}
	return fold.Scalar(op, fold.Convert(x, kind), fold.Convert(y, kind))
}
