package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A 64-bit atomic needs a pointer to 64 bits. A byte-address buffer gets them from a second variable at its binding.

// wideAtomic is InterlockedAdd64 or one of its kin (Shader Model 6.6).
func (p *Program) wideAtomic(pos source.Pos, object *ast.Node, in *Intrinsic, args []*ast.Node) *ast.Node {
	if in == nil || !in.op.IsAtomic() {
		return nil
	}
	if !p.checkWritable(pos, p.bufferData(pos, object)) {
		return p.B.Invalid(pos)
	}
	at := slices.IndexFunc(p.bound, func(r resource) bool { return r.vars[0] == object.Root().Var })
	if p.Weigh(pos, len(p.bound)); at < 0 {
		return p.Errorf(pos, "'%s64' needs -HV, and the name of a global buffer; or use a RWStructuredBuffer of 64-bit integers", in.name)
	}
	view, address := p.B.Use(pos, p.wideView(&p.bound[at])), p.byteAddress(args[0])
	for _, step := range pathOf(object) {
		view = p.B.Index(pos, view, step.Args[1])
	}
	target := p.Index(pos, view, p.Binary(pos, ast.OpShiftRight, address, p.B.Uint(pos, 3)))
	if target.IsInvalid() {
		return target
	}
	s := &site{Intrinsic: in, pos: pos, args: append([]*ast.Node{target}, args[1:]...)}
	if p.comparesAsSigned(args[1]) {
		s.kind = types.Int64
	}
	return p.lowerAtomic(s)
}

func (p *Program) wideView(r *resource) *ast.Var {
	if v := r.vars[0]; len(r.vars) == 1 {
		d := Declared{Role: rwStructuredBuffer, Pos: v.Pos}
		p.MakeBuffer(&d, &Declared{Type: types.Of(types.Uint64), Pos: v.Pos})
		p.addSpirvDecoration(&v.Qual, types.SpirvDecoration{ID: int(spirv.DecorationAliased)})
		view := p.B.Var(v.Pos, v.Name+"@64", rebased(v.Type, d.Type), v.Qual)
		p.nameBlock(view, false)
		r.vars, p.Unit.Globals = append(r.vars, view), append(p.Unit.Globals, view)
	}
	return r.vars[1]
}
