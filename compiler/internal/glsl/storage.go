package glsl

// This file holds the rules on which types each storage can hold.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func isImageType(t *types.Type) bool {
	return t.Kind == types.Sampler && t.Sampler.Class == types.Image
}

// checkGlobalType checks the qualifiers of a global declaration against its type.
func (p *parser) checkGlobalType(pos source.Pos, t *types.Type, q types.Qualifier) {
	if t.IsInvalid() {
		return
	}
	isMemory := isImageType(t) || t.Kind == types.Reference || t.Base().Shape == types.Tensor || q.Storage == types.Buffer
	if !isMemory && (q.Has(types.MemoryFlags&^types.NonPrivate) || q.Has(types.NonPrivate) && q.Storage != types.Uniform) {
		p.errorf(pos, "memory qualifiers are for images and buffers, not for %s", t)
	}
	if q.Storage == types.Buffer && !q.Layout().Has(types.BufferReference) {
		p.errorf(pos, "a buffer must be a block: write \"buffer Name { ... };\"")
	}
	if q.Storage == types.In || q.Storage == types.Out {
		p.checkInterfaceType(pos, t, q)
	}
}

// checkInterfaceType checks a stage's input or output that is not a block.
func (p *parser) checkInterfaceType(pos source.Pos, t *types.Type, q types.Qualifier) {
	if t.ContainsKind(types.Bool) {
		p.errorf(pos, "a stage's input or output cannot hold a bool: use an int")
		return
	}
	isInput := q.Storage == types.In
	if t.Contains(needsFlat) {
		p.require(pos, "an input or output that is not of floats", since(300, 130))
		interpolated := isInput && p.stage == ast.Fragment || !isInput && p.stage == ast.Vertex && p.version == 300
		if interpolated && !q.Has(types.Flat|types.ExplicitInterp|types.PerVertex|types.PerVertexNV) {
			p.errorf(pos, "%s cannot be interpolated: declare it flat", t)
		}
	}
	if q.Has(types.Patch) && q.Has(types.InterpolationFlags) {
		p.errorf(pos, "a patch variable cannot have an interpolation qualifier")
	}
	if q.Has(types.PerTask) {
		p.errorf(pos, "taskNV is for blocks")
	}
	switch {
	case p.stage == ast.Compute:
		p.errorf(pos, "a compute shader has no inputs or outputs of its own: use a buffer")
	case p.stage == ast.Vertex && isInput:
		p.checkVertexInput(pos, t, q)
	case p.stage == ast.Fragment && !isInput:
		p.checkFragmentOutput(pos, t, q)
	case p.stage == ast.Vertex || p.stage == ast.Fragment:
		p.checkVaryingStruct(pos, t)
	case q.Has(types.Patch) && tessStages.Has(p.stage) && isInput == (p.stage == ast.TessControl):
		p.errorf(pos, "patch is for the outputs of a tessellation control shader and the inputs of an evaluation shader")
	}
}

func (p *parser) checkVertexInput(pos source.Pos, t *types.Type, q types.Qualifier) {
	if t.Kind == types.Struct {
		p.errorf(pos, "a vertex input cannot be a struct")
	}
	if t.Kind == types.Double {
		p.require(pos, "a vertex input of doubles", since(0, 410, ext.ARB_vertex_attrib_64bit, ext.NV_gpu_shader5))
	}
	if q.Has(types.AuxiliaryFlags | types.InterpolationFlags | types.MemoryFlags | types.Invariant) {
		p.errorf(pos, "a vertex input takes no qualifiers but a layout and a precision")
	}
}

func (p *parser) checkFragmentOutput(pos source.Pos, t *types.Type, q types.Qualifier) {
	if t.Kind == types.Struct || t.Base().IsMatrix() || t.Kind.IsBasic() && t.Kind.Bits() == 64 {
		p.errorf(pos, "a fragment output cannot be of type %s", t)
	}
	if q.Has(types.AuxiliaryFlags | types.InterpolationFlags) {
		p.errorf(pos, "a fragment output is not interpolated, and takes no qualifier for that")
	}
}

func (p *parser) checkVaryingStruct(pos source.Pos, t *types.Type) {
	if t.Record != nil && p.require(pos, "a struct as an input or output", since(300, 150)) && !isFlatStruct(t.Record) {
		p.require(pos, "an input or output struct that holds a struct or an array", desktopOnly)
	}
}

func isFlatStruct(r *types.Record) bool {
	for i := range r.Fields {
		if t := r.Fields[i].Type; t.IsArray() || t.Record != nil {
			return false
		}
	}
	return true
}

// checkArrayStorage checks that d's storage can hold an array like d.
func (p *parser) checkArrayStorage(d *declarator) {
	in, out := d.qual.Storage == types.In, d.qual.Storage == types.Out
	switch {
	case d.qual.Storage == types.Const:
		p.require(d.pos, "a constant array", arrayValueGate)
	case in && p.stage == ast.Vertex:
		p.require(d.pos, "an array as a vertex input", since(0, 150))
	case (in || out) && (p.stage == ast.Vertex || p.stage == ast.Fragment) && (d.typ.Elem.IsArray() || d.typ.Record != nil):
		p.require(d.pos, "an input or output array of arrays or of structs", desktopOnly)
	}
}

// checkStorageOfType checks that a variable's storage can hold its type.
func (p *parser) checkStorageOfType(d *declarator) {
	t, storage := d.typ, d.qual.Storage
	if storage == types.Uniform {
		p.checkUniform(d)
	} else {
		p.checkOpaqueStorage(d)
	}
	if !storage.IsUniformOrBuffer() {
		p.requireArithmeticKinds(d.pos, t)
	}
	isInterface := storage == types.In || storage == types.Out
	switch {
	case storage == types.Const && t.ContainsKind(types.Reference):
		p.errorf(d.pos, "a buffer reference cannot be const")
	case t.Record != nil && t.Contains(isHitObject):
		p.errorf(d.pos, "a struct cannot hold a hit object")
	case isInterface && t.ContainsKind(types.Reference):
		p.errorf(d.pos, "an input or output cannot hold a buffer reference: pass it as a uvec2 or uint64_t")
	case isInterface && t.Contains(func(u *types.Type) bool { return u.Kind.IsStorageOnly() }):
		p.errorf(d.pos, "an input or output cannot be of type %s", t)
	case storage == types.Shared && t.Contains((*types.Type).IsCoopMatrix):
		p.errorf(d.pos, "a shared variable cannot hold a cooperative matrix")
	case storage == types.Shared && t.Contains(isSubByte):
		p.errorf(d.pos, "a shared variable cannot hold a type of less than a byte")
	case storage == types.In && p.es && t.Record != nil && (!isFlatStruct(t.Record) || t.IsArray() && !p.stage.IsArrayed(d.qual)):
		p.errorf(d.pos, "in ESSL an input struct cannot be or hold an array, or hold a struct")
	}
}

func isHitObject(t *types.Type) bool {
	return t.Kind == types.HitObjectNV || t.Kind == types.HitObjectEXT
}

func isSubByte(t *types.Type) bool { return t.Kind.IsFloat() && t.Kind.Bits() < 8 }

func isCooperative(t *types.Type) bool { return t.IsCoopMatrix() || t.Shape == types.CoopVector }

func (p *parser) checkUniform(d *declarator) {
	t := d.typ
	if t.Sampler.External {
		id := ext.OES_EGL_image_external
		if p.version >= 300 {
			id = ext.OES_EGL_image_external_essl3
		}
		p.requireExtension(d.pos, "samplerExternalOES in this version", id)
	}
	holdsData := t.Contains(func(u *types.Type) bool {
		return u.Kind.IsBasic() && !u.IsOpaque() || u.Kind == types.Reference
	})
	switch {
	case isHitObject(t):
		p.errorf(d.pos, "a %s cannot be a uniform", t.Kind)
	case !holdsData:
	case p.vulkan:
		p.errorf(d.pos, "Vulkan has no loose uniforms: put '%s' in a block, as in \"layout(binding = 0) uniform Params { %s %s; };\"", d.name, t, d.name).
			Notef(source.NoPos, "a layout(push_constant) block does too; or compile for OpenGL with -G")
	case p.spirv && !d.qual.Layout().Location.IsSet() && !p.opts.AutoMapLocations:
		p.errorf(d.pos, "the uniform '%s' needs a layout(location = N), or compile with --aml", d.name)
	}
}

// checkOpaqueStorage checks a variable that is not a uniform.
func (p *parser) checkOpaqueStorage(d *declarator) {
	t, storage := d.typ, d.qual.Storage
	switch {
	case t.Kind == types.Sampler && t.Sampler.Class == types.Attachment:
		if storage != types.TileImage {
			p.errorf(d.pos, "an attachment must be declared tileImageEXT")
		}
	case isHitObject(t):
		if storage > types.Global {
			p.errorf(d.pos, "a %s takes no storage qualifier", t.Kind)
		}
	case storage == types.TileImage:
	case t.Contains(p.needsUniform):
		p.errorf(d.pos, "'%s' must be a uniform or a parameter, since it is or holds an opaque type", d.name)
	}
}

func (p *parser) needsUniform(t *types.Type) bool {
	return t.Kind == types.Sampler && !p.on(ext.ARB_bindless_texture) ||
		t.Kind == types.AtomicUint || t.Kind == types.AccelerationStructure || t.Shape == types.Tensor
}
