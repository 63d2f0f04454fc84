package compiler

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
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
}

// evaluateMacro returns the value of arithmetic on literals and named constants.
func evaluateMacro(body []pp.Token, named map[string]ast.Value) (ast.Value, bool) {
	if len(body) > maxMacroTokens {
		return ast.Value{}, false
	}
	e := &macroEvaluator{tokens: body, named: named}
	v := e.binary(1)
	return v, !e.failed && len(e.tokens) == 0
}

var macroPrecedence = [pp.NumKinds]int{
	pp.Pipe: 1, pp.Caret: 2, pp.Amp: 3, pp.Shl: 4, pp.Shr: 4, pp.Plus: 5, pp.Minus: 5, pp.Star: 6, pp.Slash: 6, pp.Percent: 6,
}

var literalKinds = [...]types.Kind{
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

func (e *macroEvaluator) binary(lowest int) ast.Value {
	x := e.unary()
	for len(e.tokens) > 0 && macroPrecedence[e.tokens[0].Kind] >= lowest {
		op := e.next().Kind
		x = e.apply(op, x, e.binary(macroPrecedence[op]+1))
	}
	return x
}

func (e *macroEvaluator) unary() ast.Value {
	switch t := e.next(); t.Kind {
	case pp.IntLit:
		return ast.IntValue(literalKinds[t.Suffix], int64(t.Value))
	case pp.FloatLit:
		return ast.FloatValue(max(literalKinds[t.Suffix], types.Float), t.Float())
	case pp.Plus:
		return e.unary()
	case pp.Minus, pp.Tilde:
		x := e.unary()
		if t.Kind == pp.Minus {
			return e.apply(pp.Star, x, ast.IntValue(types.Int8, -1))
		}
		return e.apply(pp.Caret, x, ast.IntValue(types.Int8, -1))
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
		switch x := e.unary(); {
		case kind.IsFloat():
			return ast.FloatValue(kind, x.Float())
		case !x.Kind.IsFloat():
			return ast.IntValue(kind, x.Int())
		case math.Abs(x.Float()) < 1<<31:
			return ast.IntValue(kind, int64(x.Float()))
		}
	}
	return e.fail()
}

func (e *macroEvaluator) apply(op pp.Kind, x, y ast.Value) ast.Value {
	kind := max(x.Kind, y.Kind) // kinds are in the order of implicit conversion
	switch {
	case kind.IsFloat():
		return e.applyFloat(op, kind, x.Float(), y.Float())
	case op == pp.Shl || op == pp.Shr:
		return e.shift(op, x, y.Uint())
	}
	a, b := ast.IntValue(kind, x.Int()).Int(), ast.IntValue(kind, y.Int()).Int()
	switch op {
	case pp.Plus:
		return ast.IntValue(kind, a+b)
	case pp.Minus:
		return ast.IntValue(kind, a-b)
	case pp.Star:
		return ast.IntValue(kind, a*b)
	case pp.Amp:
		return ast.IntValue(kind, a&b)
	case pp.Pipe:
		return ast.IntValue(kind, a|b)
	case pp.Caret:
		return ast.IntValue(kind, a^b)
	}
	if b == 0 {
		return e.fail()
	}
	quotient := a / b
	if kind.IsUnsigned() {
		quotient = int64(uint64(a) / uint64(b))
	}
	if op == pp.Percent {
		return ast.IntValue(kind, a-quotient*b)
	}
	return ast.IntValue(kind, quotient)
}

func (e *macroEvaluator) shift(op pp.Kind, x ast.Value, n uint64) ast.Value {
	switch {
	case n >= uint64(x.Kind.Bits()):
		return e.fail()
	case op == pp.Shl:
		return ast.IntValue(x.Kind, x.Int()<<n)
	case x.Kind.IsSigned():
		return ast.IntValue(x.Kind, x.Int()>>n)
	}
	return ast.IntValue(x.Kind, int64(x.Uint()>>n))
}

func (e *macroEvaluator) applyFloat(op pp.Kind, kind types.Kind, a, b float64) ast.Value {
	switch op {
	case pp.Plus:
		return ast.FloatValue(kind, a+b)
	case pp.Minus:
		return ast.FloatValue(kind, a-b)
	case pp.Star:
		return ast.FloatValue(kind, float64(a*b))
	case pp.Slash:
		return ast.FloatValue(kind, a/b)
	}
	return e.fail()
}
