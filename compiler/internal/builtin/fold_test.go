package builtin_test

import (
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// isPure reports whether a function only computes a result from its arguments.
func isPure(o *builtin.Overload) bool {
	op := o.Op
	others := op.IsAtomic() || op.IsSubgroup() || op.IsInterpolation() || op == ast.OpNoise || op == ast.OpInstruction || op >= ast.OpAnyInvocation
	return !others && !o.IsGeneric() && o.Func.Result.IsBasic() && len(o.Func.Params) > 0 &&
		!slices.ContainsFunc(o.Func.Params, func(p *ast.Var) bool { return !p.Type.IsBasic() || p.Qual.Storage.IsWrittenParam() })
}

func TestEveryPureFunctionFolds(t *testing.T) {
	tried := map[string]bool{}
	for _, env := range builtin.SampleEnvs() {
		for _, name := range env.Names() {
			for _, o := range env.Functions(name) {
				signature := o.Func.Signature()
				if tried[signature] || !isPure(o) {
					continue
				}
				tried[signature] = true
				var args []*ast.Node
				for _, p := range o.Func.Params {
					one := fold.Convert(ast.BoolValue(true), p.Type.Kind)
					args = append(args, &ast.Node{Op: ast.OpConstant, Type: p.Type, Values: slices.Repeat([]ast.Value{one}, p.Type.Components())})
				}
				result, values := o.Func.Result, fold.Demanded(o.Op, o.Func.Result, args)
				if len(values) != result.Components() || types.Of(values[0].Kind) != types.Of(result.Kind) {
					t.Errorf("%s %s folds to %v", result, signature, values)
				}
			}
		}
	}
	if len(tried) < 1000 {
		t.Errorf("only %d overloads were tried", len(tried))
	}
}
