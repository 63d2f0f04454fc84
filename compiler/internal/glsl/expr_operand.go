package glsl

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file gives meaning to literals and names.

var suffixKinds = [...]types.Kind{
	pp.NoSuffix: types.Int, pp.SuffixU: types.Uint, pp.SuffixL: types.Int64, pp.SuffixUL: types.Uint64,
	pp.SuffixS: types.Int16, pp.SuffixUS: types.Uint16, pp.SuffixLF: types.Double,
	pp.SuffixE2M1: types.FloatE2M1, pp.SuffixE2M3: types.FloatE2M3, pp.SuffixE3M2: types.FloatE3M2,
	pp.SuffixUE8M0: types.FloatUE8M0, pp.SuffixMXInt8: types.FloatMXInt8,
}

func (p *parser) literal(tok *pp.Token) ast.Value {
	switch {
	case tok.Kind == pp.IntLit:
		return ast.IntValue(suffixKinds[tok.Suffix], int64(tok.Value))
	case tok.Kind != pp.FloatLit:
		return ast.BoolValue(tok.Kind == kwTrue)
	case tok.Suffix == pp.NoSuffix || tok.Suffix == pp.SuffixF:
		return ast.FloatValue(types.Float, p.clampLiteral(tok.Float(), maxFloatExponent))
	case tok.Suffix == pp.SuffixHF:
		return ast.FloatValue(types.Float16, p.clampLiteral(tok.Float(), maxFloat16Exponent))
	default:
		return ast.FloatValue(suffixKinds[tok.Suffix], tok.Float())
	}
}

const maxFloatExponent, maxFloat16Exponent = 127, 15

// clampLiteral applies ESSL's rule that a literal beyond its type's exponents is infinity or zero.
func (p *parser) clampLiteral(f float64, maxExponent int) float64 {
	if !p.es {
		return f
	}
	switch _, exponent := math.Frexp(f); {
	case exponent > maxExponent+1:
		return math.Inf(1)
	case exponent < 1-maxExponent:
		return 0
	default:
		return f
	}
}

func (p *parser) variable(pos source.Pos, name string, sym *sema.Symbol) *ast.Node {
	switch {
	case sym == nil:
		p.undeclared(pos, name)
	case sym.Kind == sema.Variable:
		p.noteUse(pos, sym)
		if sym.Var.Type.Kind == types.Block && sym.Var.Type.Record.Fields == nil {
			p.errorf(pos, "'%s' cannot be used until its block is declared", name)
			break
		}
		return p.chargeConstant(p.b.Use(pos, sym.Var))
	case sym.Kind == sema.Member:
		p.noteUse(pos, sym)
		if sym.Var.Type.Record.Fields[sym.Index].Hidden {
			p.errorf(pos, "'%s' was left out when its block was redeclared", name)
		}
		return p.b.AnonymousMember(pos, sym.Var, sym.Index)
	case sym.Kind == sema.Functions && p.on(ext.NV_cooperative_matrix2, ext.EXT_cooperative_matrix_maintenance1):
		return p.functionReference(pos, sym)
	case sym.Kind == sema.Functions:
		p.errorf(pos, "'%s' is a function: call it with parentheses", name)
	default:
		p.errorf(pos, "'%s' is the name of a block: use its instance or its members", name).Notef(sym.Pos, "the block is declared here")
	}
	return p.b.Invalid(pos)
}

// functionReference returns a function as the argument of a built-in that calls it.
func (p *parser) functionReference(pos source.Pos, sym *sema.Symbol) *ast.Node {
	if len(sym.Funcs) != 1 {
		p.errorf(pos, "'%s' is overloaded, so it cannot be passed as an argument", sym.Name)
		return p.b.Invalid(pos)
	}
	n := p.b.Call(pos, p.unit, p.fn, sym.Funcs[0])
	n.Op, n.Type, n.Qual = ast.OpFunctionRef, types.Of(types.Function), types.Qualifier{}
	return n
}

// vulkanRenames lists the OpenGL built-ins that Vulkan replaced.
var vulkanRenames = [...]struct{ from, to string }{
	{"gl_VertexID", "gl_VertexIndex"},
	{"gl_InstanceID", "gl_InstanceIndex"},
}

// undeclared reports an unknown name, once in each scope.
func (p *parser) undeclared(pos source.Pos, name string) {
	p.addDoubt(name, doubt{depth: p.scopes.Depth()})
	p.explainUnknown(p.errorf(pos, "'%s' is not declared", name), name)
}

// explainUnknown notes what would make name known, or else what it may misspell.
func (p *parser) explainUnknown(d *source.Diagnostic, name string) {
	for _, rename := range vulkanRenames {
		if p.vulkan && p.stage == ast.Vertex && name == rename.from {
			d.Notef(source.NoPos, "in Vulkan it is '%s'", rename.to)
			return
		}
	}
	if p.explainKeyword(d, name) {
		return
	}
	if needed := p.env.Requirement(name); needed != "" {
		d.Notef(source.NoPos, "'%s' needs %s", name, needed)
		return
	}
	p.diags.Suggest(d, name, func(yield func(string) bool) {
		for _, known := range slices.AppendSeq(slices.Clip(p.env.Names()), p.scopes.Names()) {
			if !yield(known) {
				return
			}
		}
	})
}

// nonUniform returns nonuniformEXT(args).
func (p *parser) nonUniform(args []*ast.Node, pos source.Pos) *ast.Node {
	if len(args) != 1 {
		p.errorf(pos, "nonuniformEXT takes one argument, not %d", len(args))
		return p.b.Invalid(pos)
	}
	arg := args[0]
	p.checkReadable(arg)
	n := p.b.Node(ast.OpCopyObject, arg.Pos, arg.Type, arg)
	n.Qual = types.Qualifier{Precision: arg.Qual.Precision, Flags: types.NonUniform}
	return n
}
