package glsl

// This file holds the redeclaration of built-in variables.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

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

// redeclareBuiltIn returns the built-in variable that d, a global with a built-in's name, redeclares, or nil.
func (p *parser) redeclareBuiltIn(d *declarator) *sema.Symbol {
	redeclare, sym := p.redeclarerOf(d.name), p.lookup(d.name)
	if redeclare == nil || sym == nil || sym.Var == nil {
		return nil
	}
	if sym.Kind == sema.Member && sym.Var.Type.Record.Fields[sym.Index].Hidden {
		p.errorf(d.pos, "'%s' was left out when its block was redeclared", d.name)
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
