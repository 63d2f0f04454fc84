package glsl

// This file holds the redeclaration of built-in variables and blocks.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var ioBlockGate = since(320, 150, ext.EXT_shader_io_blocks, ext.OES_shader_io_blocks, ext.ARB_separate_shader_objects)

// A redeclarer checks and obeys the qualifiers of d, which redeclares sym, whose qualifier is q.
type redeclarer func(p *parser, d *declarator, sym *sema.Symbol, q *types.Qualifier)

// redeclarerOf returns nil unless this version lets a shader redeclare the name.
func (p *parser) redeclarerOf(name string) redeclarer {
	modern := p.allows(since(320, 130, ext.EXT_shader_io_blocks, ext.OES_shader_io_blocks))
	var r redeclarer
	allowed := modern
	switch name {
	case "gl_Position", "gl_PointSize", "gl_ClipVertex", "gl_FogFragCoord":
		r, allowed = (*parser).redeclareSeparable, modern && p.version <= 140 && p.on(ext.ARB_separate_shader_objects)
	case "gl_FrontColor", "gl_BackColor", "gl_FrontSecondaryColor", "gl_BackSecondaryColor", "gl_SecondaryColor", "gl_Color":
		r, allowed = (*parser).redeclareColor, modern && (name != "gl_Color" || p.stage == ast.Fragment)
	case "gl_TexCoord":
		r, allowed = (*parser).redeclareUnchanged, !p.es
	case "gl_ClipDistance", "gl_CullDistance", "gl_PrimitiveIndicesNV",
		"gl_PrimitivePointIndicesEXT", "gl_PrimitiveLineIndicesEXT", "gl_PrimitiveTriangleIndicesEXT":
		r = (*parser).redeclareUnchanged
	case "gl_ShadingRateEXT", "gl_PrimitiveShadingRateEXT":
		r = func(*parser, *declarator, *sema.Symbol, *types.Qualifier) {}
	case "gl_FragCoord":
		r, allowed = (*parser).redeclareFragCoord, modern && (p.es || p.allows(fragCoordGate))
	case "gl_FragDepth":
		r, allowed = (*parser).redeclareFragDepth, modern && p.es || p.allows(depthLayoutGate)
	case "gl_FragStencilRefARB":
		r = (*parser).redeclareFragDepth
	case "gl_SampleMask":
		r = (*parser).redeclareSampleMask
	case opacityMicromapConstant:
		r, allowed = (*parser).redeclareOpacityMicromaps, p.on(ext.EXT_opacity_micromap_ray_query_mode)
	case "gl_Layer":
		r = (*parser).redeclareLayer
	}
	if !allowed {
		return nil
	}
	return r
}

// redeclareBuiltIn returns the built-in variable that d redeclares, or nil.
func (p *parser) redeclareBuiltIn(d *declarator) *sema.Symbol {
	if !isBuiltInName(d.name) || !p.scopes.AtGlobal() {
		return nil
	}
	redeclare, sym := p.redeclarerOf(d.name), p.lookup(d.name)
	if redeclare == nil || sym == nil || sym.Var == nil {
		return nil
	}
	sym = p.adoptAndList(sym)
	_, q := meaning(sym)
	own := *d // so that only a redeclaration, and not every variable, is moved to the heap
	redeclare(p, &own, sym, q)
	return sym
}

// keepQualifiers checks that d has no layout, the direction of q, and none of the flags unless q has them too.
func (p *parser) keepQualifiers(d *declarator, q *types.Qualifier, flags types.Flags) {
	sameDirection := d.qual.Storage.IsInput() && q.Storage.IsInput() || d.qual.Storage.IsOutput() && q.Storage.IsOutput()
	flags |= types.MemoryFlags | types.AuxiliaryFlags
	if !sameDirection || d.qual.Layout().IsPresent() || (d.qual.Flags^q.Flags)&flags != 0 {
		p.errorf(d.pos, "a redeclaration cannot change these qualifiers of %s", d.name)
	}
}

func (p *parser) requireUnused(d *declarator, sym *sema.Symbol) {
	if p.isUsedInterface(sym) {
		p.errorf(d.pos, "%s must be redeclared before it is used", d.name)
	}
}

func (p *parser) redeclareUnchanged(d *declarator, _ *sema.Symbol, q *types.Qualifier) {
	p.keepQualifiers(d, q, types.Flat|types.NoPerspective)
}

func (p *parser) redeclareSeparable(d *declarator, sym *sema.Symbol, q *types.Qualifier) {
	p.requireUnused(d, sym)
	p.redeclareUnchanged(d, sym, q)
}

func (p *parser) redeclareColor(d *declarator, _ *sema.Symbol, q *types.Qualifier) {
	p.keepQualifiers(d, q, 0)
	q.Flags = q.Flags&^types.InterpolationFlags | d.qual.Flags&types.InterpolationFlags
}

func (p *parser) redeclareFragCoord(d *declarator, sym *sema.Symbol, q *types.Qualifier) {
	p.redeclareUnchanged(d, sym, q)
	modes := &p.unit.Modes
	upperLeft, integer := d.modes.has(modeOriginUpperLeft) || p.vulkan, d.modes.has(modePixelCenterInteger)
	if !modes.FragCoordRedeclared {
		p.requireUnused(d, sym)
	} else if upperLeft != modes.OriginUpperLeft || integer != modes.PixelCenterInteger {
		p.errorf(d.pos, "every redeclaration of gl_FragCoord must have the same layout qualifiers")
	}
	modes.FragCoordRedeclared = true
	modes.OriginUpperLeft = modes.OriginUpperLeft || upperLeft
	modes.PixelCenterInteger = modes.PixelCenterInteger || integer
}

// redeclareFragDepth also serves for the stencil reference.
func (p *parser) redeclareFragDepth(d *declarator, sym *sema.Symbol, q *types.Qualifier) {
	p.redeclareUnchanged(d, sym, q)
	if d.modes.has(modeDepth) {
		p.requireUnused(d, sym)
		setOnce(p, d.modes[modeDepth], &p.unit.Modes.Depth, ast.DepthLayout(d.modes[modeDepth].value))
	}
	if d.modes.has(modeStencil) {
		p.requireUnused(d, sym)
		setOnce(p, d.modes[modeStencil], &p.unit.Modes.Stencil, ast.StencilLayout(d.modes[modeStencil].value))
	}
}

func (p *parser) redeclareSampleMask(d *declarator, _ *sema.Symbol, _ *types.Qualifier) {
	if p.unit.Modes.OverrideCoverage = true; !d.modes.has(modeOverrideCoverage) {
		p.errorf(d.pos, "gl_SampleMask can be redeclared only to add layout(override_coverage)")
	}
}

func (p *parser) redeclareLayer(d *declarator, _ *sema.Symbol, q *types.Qualifier) {
	given, l := d.qual.Layout(), q.EditLayout()
	if !given.Has(types.ViewportRelative) && !given.SecondaryViewOffset.IsSet() {
		p.errorf(d.pos, "gl_Layer can be redeclared only to add viewport_relative or secondary_view_offset")
	}
	l.Flags |= given.Flags & types.ViewportRelative
	l.SecondaryViewOffset = given.SecondaryViewOffset
}

const opacityMicromapConstant = "gl_EnableOpacityMicromapEXT"

func (p *parser) redeclareOpacityMicromaps(d *declarator, _ *sema.Symbol, _ *types.Qualifier) {
	if d.qual.Storage != types.Const || d.qual.Has(types.SpecConstant) {
		p.errorf(d.pos, "write \"const bool %s = true;\" or \"layout(constant_id = N) %[1]s;\"", d.name)
	}
}

var redeclarableBlocks = []string{
	"gl_PerVertex", "gl_PerFragment", "gl_MeshPerVertexNV", "gl_MeshPerPrimitiveNV", "gl_MeshPerVertexEXT", "gl_MeshPerPrimitiveEXT",
}

// redeclareBlock narrows a built-in block to the members that b lists.
func (p *parser) redeclareBlock(b *block) {
	sym := p.blockToRedeclare(b)
	if sym == nil {
		return
	}
	v := sym.Var
	p.inheritOutputDefaults(&b.qual)
	p.assignXfbOffsets(b)
	for i := range b.Fields {
		if f := &b.Fields[i]; v.Type.Record.Index(f.Name) < 0 {
			p.errorf(b.pos, "%s has no member '%s'", b.Name, f.Name)
		}
	}
	kept := make([]types.Field, 0, len(v.Type.Record.Fields))
	for _, f := range v.Type.Record.Fields {
		i := b.Index(f.Name)
		if f.Hidden = i < 0; !f.Hidden {
			p.redeclareMember(b, &f, &b.Fields[i])
			if l := f.Qual.Layout(); l.XfbOffset.IsSet() {
				v.Qual.EditLayout().XfbBuffer = l.XfbBuffer
			}
		}
		if stream := b.qual.Layout().Stream; p.vulkan && stream.IsSet() {
			v.Qual.EditLayout().Stream, f.Qual.EditLayout().Stream = stream, stream
		}
		if !f.Hidden || v.Anonymous {
			kept = append(kept, f)
		}
	}
	if len(kept) > 0 {
		v.Type.Record.Fields = kept
	}

	switch t := v.Type; {
	case t.Rank() != b.typ.Rank() || t.IsSized() && b.typ.IsSized() && t.Len.N != b.typ.Len.N:
		p.errorf(b.pos, "a redeclaration cannot change the array dimensions of %s", b.Name)
	case t.IsUnsized():
		t.Len = b.typ.Len
	}
	if b.qual.Layout().Has(types.Passthrough) {
		v.Qual.EditLayout().Flags |= types.Passthrough
	}
	v.Pos = b.pos
	p.adopt(sym)
	p.fitArrayedIO(b.pos, v)
	p.unit.Globals = append(p.unit.Globals, v)
}

func (p *parser) blockToRedeclare(b *block) *sema.Symbol {
	g := ioBlockGate
	g.desktop = 410
	p.require(b.pos, "a redeclaration of a built-in block", g)
	name := b.instance
	if name == "" {
		name = b.Fields[0].Name
	}
	switch sym := p.lookup(name); {
	case !slices.Contains(redeclarableBlocks, b.Name):
		p.errorf(b.pos, "'%s' is not a built-in block, and names that start with gl_ are reserved", b.Name)
	case sym == nil || sym.Var == nil || !sym.Var.Predeclared || sym.Var.Type.Kind != types.Block:
		p.errorf(b.pos, "this stage has no block %s with an instance or a member named '%s'", b.Name, name)
	case sym.Var.Qual.Storage != b.qual.Storage && !b.qual.Layout().Has(types.Passthrough):
		p.errorf(b.pos, "'%s' belongs to the block %s that is '%s', not '%s'", name, b.Name, sym.Var.Qual.Storage, b.qual.Storage)
	case sym.Depth != sema.BuiltInDepth:
		p.errorf(b.pos, "%s can be redeclared only once, and before it is used", b.Name)
	default:
		return sym
	}
	return nil
}

// redeclareMember applies to the built-in member f what its redeclaration may change.
func (p *parser) redeclareMember(b *block, f, given *types.Field) {
	q, l, blockLayout := given.Qual, given.Qual.Layout(), b.qual.Layout()
	p.checkViewDimension(given.Pos, given.Type, q, true)
	switch {
	case !types.Identical(f.Type.Base(), given.Type.Base()) || f.Type.Rank() != given.Type.Rank(),
		f.Type.IsSized() && f.Type.Len.N != given.Type.Len.N:
		p.errorf(given.Pos, "%s is of type %s, and a redeclaration cannot change that", f.Name, f.Type)
	case f.Type.IsArray():
		p.checkBuiltInLength(b.pos, f.Name, f.Qual.BuiltIn, given.Type.Len.N)
		f.Type = given.Type
	}
	others := *l
	others.XfbBuffer, others.XfbOffset, others.XfbStride = types.Number{}, types.Number{}, types.Number{}
	p.enforce(given.Pos,
		rule{(f.Qual.Flags^q.Flags)&(types.PerView|types.PerPrimitive) != 0, "a redeclaration cannot add or drop perviewNV or perprimitive"},
		rule{q.Has(types.MemoryFlags), "a redeclaration cannot add a memory qualifier to a built-in member"},
		rule{others.IsPresent(), "the only layout qualifiers of a built-in member are those of transform feedback"},
		rule{l.XfbBuffer.IsSet() && l.XfbBuffer != blockLayout.XfbBuffer, "a member cannot have another xfb_buffer than its block"},
	)
	const changeable = types.Centroid | types.Sample | types.Invariant | types.Precise | types.InterpolationFlags
	f.Qual.Flags = f.Qual.Flags&^changeable | q.Flags&changeable
	if l.HasXfb() {
		own := f.Qual.EditLayout()
		own.XfbBuffer, own.XfbOffset, own.XfbStride = l.XfbBuffer, l.XfbOffset, l.XfbStride
		if l.XfbOffset.IsSet() {
			own.XfbBuffer = blockLayout.XfbBuffer
		}
		p.checkLayout(b.pos, f.Type, f.Qual)
	}
}
