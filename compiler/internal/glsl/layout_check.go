package glsl

// This file checks layout qualifiers against the storage and type that they qualify.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// hasMemoryLayout reports whether blocks with this qualifier are laid out in memory.
func hasMemoryLayout(q types.Qualifier) bool {
	return q.Storage.IsUniformOrBuffer() || q.Storage == types.Shared || q.Has(types.PerTask)
}

// checkObjectLayout checks a variable or a block instance.
func (p *parser) checkObjectLayout(pos source.Pos, v *ast.Var) {
	t, q, l := v.Type, v.Qual, v.Qual.Layout()
	if t.IsInvalid() {
		return
	}
	p.checkLayout(pos, t, q)
	if t.IsArray() && p.stage.IsArrayed(q) { // all vertices share the locations
		p.placeLocation(pos, t.Elem, q)
	} else {
		p.placeLocation(pos, t, q)
	}
	if p.spirv && !p.opts.AutoMapLocations && lacksLocation(v) {
		p.errorf(pos, "an input or output needs a layout(location = N) for SPIR-V, or compile with --aml")
	}
	if q.Storage.IsUniformOrBuffer() && t.Kind != types.Block {
		isCounter := t.Kind == types.AtomicUint
		p.rule(pos, l.Has(types.HeapBlock), "resourceheap and samplerheap are for blocks")
		p.rule(pos, l.Matrix != types.NoOrder || l.Packing != types.NoPacking, "a matrix order or a packing is for blocks, not for variables")
		p.rule(pos, l.Offset.IsSet() && !isCounter || l.Align.IsSet(), "offset and align are for the members of blocks")
		p.rule(pos, l.Location.IsSet() && isCounter, "an atomic counter cannot have a location")
	}
}

// lacksLocation reports whether v is an input or output that SPIR-V cannot place.
func lacksLocation(v *ast.Var) bool {
	q := v.Qual
	if q.Storage != types.In && q.Storage != types.Out || v.Predeclared || q.Has(types.PerTask) || q.Layout().Spirv != nil {
		return false
	}
	return !q.Layout().Location.IsSet() && (v.Type.Kind != types.Block || !v.Type.Record.Fields[0].Qual.Layout().Location.IsSet())
}

// checkLayout checks a variable, a block or a block's member.
func (p *parser) checkLayout(pos source.Pos, t *types.Type, q types.Qualifier) {
	l, isBlock := q.Layout(), t.Kind == types.Block
	p.checkLayoutStorage(pos, q)
	if l.HasLocation() {
		p.checkLocation(pos, t, q)
	}
	if l.XfbBuffer.IsSet() {
		p.placeXfb(pos, t, l)
	}
	if l.Binding.IsSet() {
		p.checkBinding(pos, t, l.Binding)
	} else if !p.opts.AutoMapBindings {
		p.requireBinding(pos, t, q)
	}
	if l.Format != types.NoFormat || isImageType(t) {
		p.checkFormatOfType(pos, t, q)
	}
	isSubpass := t.Kind == types.Sampler && t.Sampler.Class == types.SubpassInput
	p.rule(pos, l.Offset.IsSet() && isBlock, "offset is for the members of a block, not for the block")
	if l.Flags != 0 {
		p.rule(pos, l.Has(types.PushConstant|types.BufferReference|types.ShaderRecord) && !isBlock, "push_constant, buffer_reference and shader records are for blocks")
		p.rule(pos, l.Has(types.PushConstant) && t.IsArray(), "a push constant block cannot be an array")
		p.rule(pos, l.Has(types.DescriptorHeap) && (!t.IsArray() || !isBlock && !t.IsOpaque()), "descriptor_heap is for arrays of blocks or of opaque types: add []")
		p.rule(pos, l.Has(types.DescriptorHeap) && t.Kind == types.Sampler && t.Sampler.Class == types.Combined,
			"a descriptor heap holds no combined samplers: declare a texture and a sampler")
	}
	p.rule(pos, l.InputAttachment.IsSet() && !isSubpass, "input_attachment_index is for subpass inputs")
	p.rule(pos, isSubpass && !l.InputAttachment.IsSet() && !p.on(ext.EXT_optional_input_attachment_index), "a subpass input needs a layout(input_attachment_index = N)")
	p.rule(pos, isSubpass && p.on(ext.EXT_shader_tile_image), "subpass inputs cannot be used together with GL_EXT_shader_tile_image")
	p.rule(pos, l.ConstantID.IsSet() && (q.Storage != types.Const || !t.IsScalar() || !t.Kind.IsBasic()), "only a scalar constant can have a constant_id")
}

// checkLayoutStorage checks layout qualifiers against the other qualifiers.
func (p *parser) checkLayoutStorage(pos source.Pos, q types.Qualifier) {
	l, s := q.Layout(), q.Storage
	if s == types.Shared && l.IsPresent() && p.requireSPIRV(pos, "a layout qualifier on shared memory", 4) {
		p.requireExtension(pos, "a layout qualifier on shared memory", ext.EXT_shared_memory_block)
	}
	if l.HasLocation() {
		p.checkLocationVersion(pos, s)
	}
	isBound := l.Set.IsSet() || l.Binding.IsSet()
	p.rule(pos, (l.Component.IsSet() || l.Index.IsSet()) && !l.Location.IsSet(), "component and index need a location")
	p.rule(pos, l.Index.IsSet() && s != types.Out, "index is for fragment outputs")
	p.rule(pos, l.Binding.IsSet() && !s.IsUniformOrBuffer() && !q.Has(types.PerTask) && s != types.TileImage, "binding is for uniforms and buffers")
	p.rule(pos, (l.Stream.IsSet() || l.HasXfb()) && !s.IsOutput(), "stream and the xfb qualifiers are for outputs")
	p.rule(pos, (l.Matrix != types.NoOrder || l.Packing != types.NoPacking || l.Offset.IsSet() || l.Align.IsSet()) && !hasMemoryLayout(q),
		"a matrix order, packing, offset or align is for uniforms and buffers")
	if l.Flags != 0 {
		p.rule(pos, l.Has(types.PushConstant) && s != types.Uniform, "push_constant is for uniform blocks")
		p.rule(pos, l.Has(types.PushConstant) && isBound, "a push constant block has no set or binding")
		p.rule(pos, l.Has(types.BufferReference|types.ShaderRecord) && s != types.Buffer, "buffer_reference and shader records are for buffer blocks")
		p.rule(pos, l.Has(types.ShaderRecord) && isBound, "a shader record has no set or binding")
		p.rule(pos, l.Has(types.DescriptorHeap) && (isBound || !s.IsUniformOrBuffer()), "descriptor_heap is for uniforms and buffers without a set or binding")
	}
	p.rule(pos, (l.Bank.IsSet() || l.MemberOffset.IsSet()) && !l.Has(types.PushConstant), "bank and member_offset are for push constant blocks")
	p.rule(pos, (l.HeapOffset != nil || l.DescriptorSize.IsSet()) && !l.Has(types.HeapBlock), "heap_offset is for heap blocks, and descriptor_size for their members")
	p.rule(pos, l.Has(types.BufferType), "buffer_type is for blocks")
	p.rule(pos, l.DescriptorStride.IsSet() && !l.Has(types.DescriptorHeap), "descriptor_stride needs descriptor_heap")
	p.rule(pos, s == types.HitAttribute && l.IsPresent(), "a hit attribute takes no layout qualifiers")
	p.rule(pos, s == types.TileImage && (l.Set.IsSet() || !l.Location.IsSet()), "a tileImageEXT variable needs a location, and has no set")
}

func (p *parser) checkLocationVersion(pos source.Pos, s types.Storage) {
	switch {
	case s.IsUniformOrBuffer():
		_ = p.require(pos, "a location on a uniform", since(310, 430, ext.ARB_explicit_uniform_location)) &&
			p.require(pos, "a location on a uniform", since(310, 330, ext.ARB_explicit_attrib_location))
	case s != types.In && s != types.Out:
	case p.stage == ast.Compute:
		p.errorf(pos, "a compute shader has no inputs or outputs with locations")
	case p.stage == ast.Vertex && s == types.In, p.stage == ast.Fragment && s == types.Out:
	default:
		p.require(pos, "a location on a variable between stages", since(310, 410, ext.ARB_separate_shader_objects))
	}
}

func (p *parser) checkLocation(pos source.Pos, t *types.Type, q types.Qualifier) {
	l, isBlock := q.Layout(), t.Kind == types.Block
	if l.Component.IsSet() {
		first := l.Component.Int()
		p.rule(pos, t.Record != nil || t.Base().IsMatrix(), "a matrix, struct or block cannot have a component")
		p.rule(pos, t.Base().IsScalarOrVector() && first+locationComponents(t) > 4, "from this component on, the type does not fit in the four of a location")
		p.rule(pos, takesTwoComponents(t.Kind) && first%2 != 0, "a 64-bit type must start at component 0 or 2")
	}
	switch space := locationSpaceOf(q.Storage); {
	case space == noLocations:
		p.errorf(pos, "a location is for inputs, outputs, uniforms and the data of rays")
	case q.Has(types.PerTask), isBlock && space == uniformLocations:
		p.errorf(pos, "a block in memory cannot have a location")
	case isBlock && space <= outputLocations:
		p.require(pos, "a location on a block", since(anyES, 440, ext.ARB_enhanced_layouts))
	case space == outputLocations && p.stage == ast.Fragment && l.Location.Int() >= builtin.MaxDrawBuffers:
		p.errorf(pos, "fragment outputs must lie below location %d", builtin.MaxDrawBuffers)
	}
}

func (p *parser) checkBinding(pos source.Pos, t *types.Type, binding types.Number) {
	switch {
	case t.Kind == types.AtomicUint:
		p.checkCounterBinding(pos, binding)
	case t.Kind == types.Sampler && !p.vulkan && binding.Int()+t.Elements() > builtin.MaxCombinedTextureImageUnits:
		p.errorf(pos, "samplers must be bound below gl_MaxCombinedTextureImageUnits, which is %d", builtin.MaxCombinedTextureImageUnits)
	case !t.IsOpaque() && t.Kind != types.Block && t.Kind != types.SpirvType:
		p.errorf(pos, "binding is for blocks, samplers, images and other opaque types, not for %s", t)
	}
}

func (p *parser) requireBinding(pos source.Pos, t *types.Type, q types.Qualifier) {
	const unbound = types.PushConstant | types.ShaderRecord | types.BufferReference | types.DescriptorHeap | types.HeapBlock
	isResource := p.spirv && t.Kind == types.Block || p.vulkan && t.Kind == types.Sampler
	if t.Kind == types.AtomicUint || isResource && q.Storage.IsUniformOrBuffer() && !q.Layout().Has(unbound) {
		p.errorf(pos, "this resource needs a layout(binding = N), or compile with --amb")
	}
}

func (p *parser) checkFormatOfType(pos source.Pos, t *types.Type, q types.Qualifier) {
	switch format := q.Layout().Format; {
	case format == types.NoFormat:
		if !q.Has(types.NonReadable) && !p.on(ext.ARB_bindless_texture) {
			const what = "an image that has no format qualifier and is not writeonly"
			_ = p.require(pos, what, desktopOnly) && p.requireExtension(pos, what, ext.EXT_shader_image_load_formatted)
		}
	case !isImageType(t):
		if !p.on(ext.ARB_bindless_texture) {
			p.errorf(pos, "the format %s is for images, not for %s", format, t)
		}
	case format.Texel().IsFloat() != t.Sampler.Texel.IsFloat() || format.Texel().IsSigned() != t.Sampler.Texel.IsSigned():
		p.errorf(pos, "the format %s holds %s values, and does not suit %s", format, format.Texel(), t.Base())
	case p.es && !q.Has(types.NonReadable|types.NonWritable) && format != types.FormatR32f && format != types.FormatR32i && format != types.FormatR32ui:
		p.errorf(pos, "in ESSL an image of format %s must be readonly or writeonly", format)
	}
}
