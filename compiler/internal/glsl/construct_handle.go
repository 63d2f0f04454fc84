package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file holds the constructors to and from samplers, buffer references and
// acceleration structures.

// handleConversions lists the constructors that reinterpret a handle as 64 bits, or back.
var handleConversions = [...]struct {
	handle   types.Kind
	bits     types.Kind // Uint64, or Uint for a uvec2
	from, to ast.Op     // from and to the bits
	needs    []ext.ID
}{
	{types.Reference, types.Uint64, ast.OpUint64ToPointer, ast.OpPointerToUint64, nil},
	{types.Reference, types.Uint, ast.OpUvec2ToPointer, ast.OpPointerToUvec2, []ext.ID{ext.EXT_buffer_reference_uvec2}},
	{types.AccelerationStructure, types.Uint64, ast.OpUint64ToAccelerationStructure, ast.OpInvalid, accelerationExtensions},
	{types.AccelerationStructure, types.Uint, ast.OpUvec2ToAccelerationStructure, ast.OpInvalid, accelerationExtensions},
	{types.Sampler, types.Uint, ast.OpPackHandle, ast.OpUnpackHandle, []ext.ID{ext.ARB_bindless_texture}},
}

var accelerationExtensions = []ext.ID{ext.EXT_ray_tracing, ext.EXT_ray_query}

// constructHandle returns t(args) if that makes or takes apart a handle, and nil otherwise.
func (p *parser) constructHandle(pos source.Pos, t *types.Type, args []*ast.Node) *ast.Node {
	from := args[0].Type
	switch {
	case t.IsArray() || from.IsArray() || t.Kind.IsBasic() && from.Kind.IsBasic():
		return nil
	case t.Kind == types.Sampler && len(args) == 2:
		return p.constructSampler(pos, t, args[0], args[1])
	case len(args) != 1:
		return nil
	case t.IsReference() && from.IsReference():
		return p.b.Reinterpret(ast.OpConstruct, t, args[0])
	}
	for _, c := range handleConversions {
		bits := types.VectorOf(c.bits, 64/c.bits.Bits())
		op := ast.OpInvalid
		if t.Kind == c.handle && (from == bits || c.handle == types.Sampler && from == types.VectorOf(types.Int, 2)) {
			op = c.from
		} else if t == bits && from.Kind == c.handle {
			op = c.to
		}
		if op == ast.OpInvalid {
			continue
		}
		if c.needs != nil {
			p.requireExtension(pos, "converting "+from.String()+" to "+t.String(), c.needs...)
		}
		return p.b.Reinterpret(op, t, args[0])
	}
	return nil
}

// constructSampler combines a texture with a sampler state.
func (p *parser) constructSampler(pos source.Pos, t *types.Type, texture, state *ast.Node) *ast.Node {
	wanted := t.Sampler
	wanted.Class, wanted.Shadow = types.Texture, false
	given := texture.Type.Sampler
	given.Tile = false
	switch {
	case t.Sampler.Class != types.Combined:
		return p.refuse(pos, "%s has no constructor", t)
	case texture.Type.IsArray() || given != wanted:
		return p.refuse(pos, "the first argument of %s must be a %s, not %s", t, wanted, texture.Type)
	case state.Type.IsArray() || state.Type.Sampler.Class != types.SamplerState:
		return p.refuse(pos, "the second argument of %s must be a sampler or samplerShadow, not %s", t, state.Type)
	}
	if state.Type.Sampler.Shadow { // glslang's tree shows the texture as a depth image then
		depth := texture.Type.Sampler
		depth.Shadow, texture = true, p.b.Copy(texture)
		texture.Type = types.SamplerOf(depth)
	}
	return p.b.Node(ast.OpConstructSampler, pos, t, texture, state)
}

// checkSamplerConstructorUse reports a combined sampler that is made anywhere but where it is sampled.
func (p *parser) checkSamplerConstructorUse(n *ast.Node) {
	if n.Op == ast.OpConstructSampler {
		p.errorf(n.Pos, "a %s can only be constructed in the argument of a built-in function", n.Type)
	}
}
