package glsl

// This file reports qualifiers and types that stand where GLSL 4.60 forbids them.
// glslang lets most of these pass, and drops the qualifier or gives an invalid
// module. Those that do no harm are only warned of.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

const interpolationFlags = types.InterpolationFlags | types.Centroid | types.Sample

// forbidInModule reports an error if a module is made, which drivers could not run, and else a warning.
func (p *parser) forbidInModule(pos source.Pos, format string, args ...any) {
	choose(p.spirv, p.errorf, p.warnf)(pos, format, args...).Advise()
}

// checkPlainQualifiers checks a variable that is not part of a block.
func (p *parser) checkPlainQualifiers(d *declarator) {
	q := d.qual
	isInterface := q.Storage.IsInput() || q.Storage.IsOutput() || q.Storage == types.SpirvStorage
	p.rule(d.pos, q.Layout().Set.IsSet() && !q.Storage.IsUniformOrBuffer() && q.Storage != types.TileImage, "set is for uniforms and buffers")
	if !p.scopes.AtGlobal() {
		p.checkMemoryQualified(d.pos, d.typ, q)
	} else if q.Has(interpolationFlags|types.Patch) && !isInterface {
		p.forbidInModule(d.pos, "interpolation qualifiers, centroid, sample and patch are for inputs and outputs")
	}
}

// checkMemoryQualified checks a local variable or a parameter ("Memory Qualifiers").
func (p *parser) checkMemoryQualified(pos source.Pos, t *types.Type, q types.Qualifier) {
	if q.Has(types.MemoryFlags) && !t.IsInvalid() && !t.IsOpaque() && !t.ContainsKind(types.Reference) && t.Kind != types.SpirvType {
		p.warnf(pos, "memory qualifiers are for images and buffers, and mean nothing for %s", t).Advise()
	}
}

// checkMemberQualifiers checks a member of b, which has its block's flags.
func (p *parser) checkMemberQualifiers(b *block, f *types.Field) {
	q, storage := f.Qual, b.qual.Storage
	isInterface := (storage == types.In || storage == types.Out) && !q.Has(types.PerTask)
	isInterpolated := p.stage == ast.Fragment && storage == types.In && !isBuiltInName(f.Name) &&
		(q.Flags|b.qual.Flags)&(types.Flat|types.ExplicitInterp|types.PerVertex|types.PerVertexNV|types.PerPrimitive) == 0
	if isInterpolated && f.Type.Contains(needsFlat) {
		p.forbidInModule(f.Pos, "%s cannot be interpolated: declare '%s' flat", f.Type, f.Name)
	}
	p.rule(f.Pos, q.Layout().Set.IsSet(), "set goes on the block, not on a member")
	p.rule(f.Pos, isInterface && q.Has(types.MemoryFlags), "memory qualifiers are for images and buffers, not for inputs and outputs")
}

func needsFlat(t *types.Type) bool { return t.Kind.IsInteger() || t.Kind == types.Double }

// checkResult checks the type and the qualifiers of a function's result ("Function Definitions").
func (p *parser) checkResult(pos source.Pos, result *qualifiedType) {
	p.rule(pos, result.Storage > types.Global, "the result of a function takes no storage qualifier")
	p.rule(pos, result.Storage <= types.Global && (result.Has(interpolationFlags|types.Patch) || result.Layout().IsPresent()), "the result of a function takes no layout or interpolation qualifier")
	p.rule(pos, result.typ.IsArray() && result.typ.Kind == types.Void, "there are no arrays of void")
}

// holdsHandle reports whether t is or holds a sampler, image or counter, of which no value can be made ("Opaque Types").
func (p *parser) holdsHandle(t *types.Type) bool {
	return !t.IsBasic() && (t.ContainsKind(types.AtomicUint) || t.ContainsKind(types.Sampler) && !p.on(ext.ARB_bindless_texture))
}

// checkParameterNames checks a prototype. Those of a definition meet in its scope.
func (p *parser) checkParameterNames(f *ast.Func) {
	for i, v := range f.Params {
		for _, earlier := range f.Params[:i] {
			if v.Name != "" && v.Name == earlier.Name {
				p.errorf(v.Pos, "there is already a parameter '%s'", v.Name)
				return
			}
		}
	}
}
