package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file has GetAttributeAtVertex. The input becomes an array of its three vertices, of which a plain use reads the first.
// A function that asks for those of its parameter gets them in one more parameter.

const triangleVertices = 3

// A vertexUse is a call of GetAttributeAtVertex, or of a function that makes one.
type vertexUse struct {
	in       *ast.Func
	place    *ast.Node
	vertices *ast.Node // to be replaced with their array
}

func (p *Program) lowerAttributeAtVertex(s *site) *ast.Node {
	if !s.takesBasic(2) {
		return nil
	}
	if !p.RequireStage(s.pos, s.name, Pixel) {
		return s.args[0]
	}
	place, path := s.args[0], pathOf(s.args[0])
	fixed := slices.IndexFunc(path, func(step *ast.Node) bool { return step.Op == ast.OpIndexIndirect || step.Op == ast.OpSwizzle })
	if fixed < 0 {
		fixed = len(path)
	} else {
		place = path[fixed].Args[0]
	}
	return p.along(p.Index(s.pos, p.verticesOf(s.pos, p.caller(), place), s.args[1]), path[fixed:])
}

// along applies accesses to n, which may have another kind than what they were made for.
func (p *Program) along(n *ast.Node, path []*ast.Node) *ast.Node {
	for i := 0; i < len(path) && !n.IsInvalid(); i++ {
		step := p.B.Copy(path[i])
		if step.Args[0] = n; n.Type.Kind.IsBasic() {
			step.Type = step.Type.WithBase(step.Type.Base().WithKind(n.Type.Kind))
		}
		n = step
	}
	return n
}

// verticesOf returns what finishVertices makes the array of a place's values at the vertices.
func (p *Program) verticesOf(pos source.Pos, in *ast.Func, place *ast.Node) *ast.Node {
	vertices := p.temporary(pos, "vertices", types.ArrayOf(place.Type, types.Length{N: triangleVertices}))
	p.vertexUses = append(p.vertexUses, vertexUse{in, place, vertices})
	return vertices
}

func (p *Program) finishVertices() {
	if p.vertexUses == nil || p.Entry == nil {
		return
	}
	reached := p.reached()
	for i := 0; i < len(p.vertexUses); i++ { // which grows
		use := p.vertexUses[i]
		if !reached[use.in] {
			continue
		}
		at := -1
		if use.in != nil {
			at = slices.Index(use.in.Params, use.place.Root().Var)
		}
		if at >= 0 && use.in != p.Entry.Func {
			p.passVertices(use, at)
		} else if at < 0 || !p.readVertices(use) {
			p.Errorf(use.vertices.Pos, "'GetAttributeAtVertex' takes a nointerpolation input, or a parameter to which one is passed unchanged")
		}
	}
}

// passVertices makes the callers of a function give it the vertices of a part of a parameter.
func (p *Program) passVertices(use vertexUse, param int) {
	v := use.vertices.Var
	v.Qual.Storage, use.in.Params = types.ParamIn, append(slices.Clip(use.in.Params), v)
	use.vertices.Qual = v.Qual
	for _, f := range p.allFunctions {
		p.Weigh(use.vertices.Pos, 1+len(f.Calls))
		for _, call := range f.Calls {
			if call.Func == use.in {
				p.charge(call.Pos, len(call.Args)+CallCost)
				call.Args = append(slices.Clip(call.Args), p.verticesOf(call.Pos, f.Func, p.along(call.Args[param], pathOf(use.place))))
			}
		}
	}
}

// readVertices reports whether a part of the entry point's parameter is an input that has them.
func (p *Program) readVertices(use vertexUse) bool {
	pos, i := use.vertices.Pos, slices.IndexFunc(p.Entry.Parameters, func(param Parameter) bool { return param.Var == use.place.Root().Var })
	if i < 0 || p.inputs[i] == nil {
		return false
	}
	o, rest := p.inputs[i].follow(pathOf(use.place))
	if o.v == nil || o.v.Qual.BuiltIn != types.NotBuiltIn || !o.v.Qual.Has(types.Flat|types.PerVertex) {
		return false
	}
	if v := o.v; !v.Qual.Has(types.PerVertex) {
		v.Type, v.Qual.Flags = types.ArrayOf(v.Type, types.Length{N: triangleVertices}), v.Qual.Flags&^types.Flat|types.PerVertex
		*o.use = *p.element(pos, p.B.Use(pos, v), p.B.Int(pos, 0))
	}
	values := make([]*ast.Node, triangleVertices)
	for vertex := range values {
		values[vertex] = p.argument(p.along(p.part(pos, p.B.Use(pos, o.v), vertex), rest), use.place.Type)
	}
	*use.vertices = *p.B.Node(ast.OpConstruct, pos, use.vertices.Type, values...)
	return true
}
