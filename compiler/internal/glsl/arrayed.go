package glsl

// This file sizes arrayed inputs and outputs: those with an element for each
// vertex or primitive that the stage handles at once.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// requireArrayedIO checks a variable or block that is not an array.
func (p *parser) requireArrayedIO(pos source.Pos, name string, q types.Qualifier) {
	if p.stage.IsArrayed(q) && !q.Layout().Has(types.Passthrough) {
		p.errorf(pos, "'%s' must be an array, with an element for each vertex: add []", name)
	}
}

// fitArrayedIO gives a new array the length that its stage calls for, now or once that is known.
func (p *parser) fitArrayedIO(pos source.Pos, v *ast.Var) {
	switch t := v.Type; {
	case p.stage.IsSizedByLayout(t, v.Qual):
		p.arrayedIO = append(p.arrayedIO, v)
		p.sizeArray(pos, v)
	case t.IsArray() && p.stage.IsArrayed(v.Qual):
		if t.IsSized() && t.Len.N != builtin.MaxPatchVertices {
			p.errorf(pos, "the length of a tessellation input must be gl_MaxPatchVertices, or be left out")
		}
		t.Len.N = builtin.MaxPatchVertices
	}
}

// sizeArrayedIO applies a layout qualifier to the arrays declared before it.
func (p *parser) sizeArrayedIO(pos source.Pos) {
	pending := p.arrayedIO[:0]
	for _, v := range p.arrayedIO {
		if !p.sizeArray(pos, v) {
			pending = append(pending, v)
		}
	}
	p.arrayedIO = pending
}

// sizeArray sets or checks the length of an arrayed variable. It reports whether that is known yet.
func (p *parser) sizeArray(pos source.Pos, v *ast.Var) bool {
	switch n, t := p.unit.ArrayedLength(v.Qual), v.Type; {
	case n == 0:
		return false
	case t.IsUnsized() && t.ImplicitLen > n:
		p.errorf(pos, "this makes '%s' %d elements long, but element %d is already used", v.Name, n, t.ImplicitLen-1)
		t.Len.N = n
	case t.IsUnsized():
		t.Len.N = n
	case t.Len.N > n || t.Len.N < n && p.stage != ast.Fragment:
		p.errorf(pos, "'%s' has %d elements, but the stage's layout calls for %d", v.Name, t.Len.N, n)
	}
	return true
}

// sizeOperand gives base, before it is indexed or measured, any length that a layout qualifier calls for by now.
func (p *parser) sizeOperand(base *ast.Node) {
	if base.Type.IsUnsized() && base.Op == ast.OpSymbol && p.stage.IsSizedByLayout(base.Type, base.Qual) {
		base.Type.Len.N = p.unit.ArrayedLength(base.Qual)
	}
}

// checkViewDimension checks and sizes the dimension that a per-view mesh output has for the views.
func (p *parser) checkViewDimension(pos source.Pos, t *types.Type, isMember bool) {
	if !isMember && t.IsArray() {
		t = t.Elem
	}
	switch {
	case !t.IsArray():
		p.errorf(pos, "a perviewNV output needs an array dimension for the views")
	case t.IsUnsized():
		t.Len.N = builtin.MaxMeshViewCountNV
	case t.Len.N != builtin.MaxMeshViewCountNV:
		p.errorf(pos, "the dimension for the views must be gl_MaxMeshViewCountNV, or be left out")
	}
}

// oneView returns t without its dimension for the views, if it has one.
func oneView(t *types.Type, q types.Qualifier) *types.Type {
	if q.Has(types.PerView) && t.IsArray() {
		return t.Elem
	}
	return t
}
