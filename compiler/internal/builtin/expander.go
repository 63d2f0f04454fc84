package builtin

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An expander turns families into overloads.
type expander struct {
	Env
	source
	extensions []ext.ID
	only       []*ast.Node // if there are any, the arguments that an overload must take
	overloads  []*Overload
	params     map[slot]*ast.Var // which overloads share, if there will be many
}

func (e Env) expand(sources []source, only []*ast.Node) []*Overload {
	x := expander{Env: e, only: only}
	if len(only) == 0 {
		x.params = map[slot]*ast.Var{}
	}
	for _, x.source = range sources {
		if !x.group.when.holds(e) {
			continue
		}
		x.extensions = x.group.when.needs(e)
		if x.signatures == "" {
			x.expandSamplers()
		} else {
			x.expandSignatures()
		}
	}
	return x.overloads
}

// A slot is a parameter or a result.
type slot struct {
	typ     *types.Type
	qual    types.Qualifier
	repeats bool
}

// add records one overload.
func (x *expander) add(result slot, params ...slot) {
	if len(x.only) > 0 && !slices.EqualFunc(params, x.only, func(p slot, arg *ast.Node) bool { return isExactly(p.typ, arg) }) {
		return
	}
	made := &struct {
		overload Overload
		function ast.Func
		params   [3]*ast.Var // near each other, they cost fewer cache misses
	}{}
	f := &made.function
	f.Name, f.Result, f.ResultQual, f.Params = x.name, result.typ, result.qual, made.params[:0]
	f.ResultQual.Storage = types.Global
	for _, p := range params {
		f.Params, f.Variadic = append(f.Params, x.param(p)), p.repeats
	}
	made.overload = Overload{f, x.op, x.extensions}
	if x.op == ast.OpInstruction {
		f.Instruction = &types.SpirvInstruction{ID: int(x.opcode)}
	}
	x.overloads = append(x.overloads, &made.overload)
}

// plainParams holds the commonest parameters, by kind, rows and precision. All overloads share them.
var plainParams [types.Struct][4][4]atomic.Pointer[ast.Var]

func (x *expander) param(p slot) *ast.Var {
	t := p.typ
	if !t.IsBasic() || t != types.VectorOf(t.Kind, int(t.Rows)) || p.qual != (types.Qualifier{Precision: p.qual.Precision}) {
		return x.ownParam(p)
	}
	shared := &plainParams[t.Kind][t.Rows-1][p.qual.Precision]
	if shared.Load() == nil {
		shared.Store(x.ownParam(p))
	}
	return shared.Load()
}

func (x *expander) ownParam(p slot) *ast.Var {
	v := x.params[p]
	if v == nil {
		v = &ast.Var{Type: p.typ, Qual: p.qual}
		v.Qual.Storage = cmp.Or(p.qual.Storage, types.ParamIn)
		if x.params != nil {
			x.params[p] = v
		}
	}
	return v
}
