package glsl

// This file obeys the layout qualifiers that describe the stage as a whole.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A mode is one thing that layout qualifiers say of the stage.
type mode uint8

const (
	noMode mode = iota

	// Declared on out.
	modeVertices
	modePrimitives
	modeBlend

	// Declared on in or out, and on neither.
	modePrimitive
	modePrimitiveCulling

	// Declared on in.
	modeInvocations
	modeSpacing
	modeWinding
	modePointMode
	modeNumViews
	modeLocalSize
	_
	_
	modeLocalSizeID
	_
	_
	modeTileRate
	_
	_
	modeDerivativeQuads
	modeDerivativeLinear
	modeEarlyTests
	modeEarlyAndLateTests
	modePostDepthCoverage
	modeInterlock
	modeNonCoherentColor
	modeNonCoherentDepth
	modeNonCoherentStencil
	modeNonCoherentTile
	modeFullQuads
	modeQuadDerivatives

	// Declared on a built-in variable.
	modeOriginUpperLeft
	modePixelCenterInteger
	modeDepth
	modeStencil
	modeOverrideCoverage

	modeCount
)

// A modeSet holds the modes of one declaration. A later word overrides an earlier one.
type modeSet [modeCount]modeSetting

type modeSetting struct {
	word  *layoutWord // nil if the mode is not set
	pos   source.Pos
	value int
}

func (p *parser) setMode(q *qualifiers, pos source.Pos, w *layoutWord, value int) {
	if q.modes == nil {
		q.modes = p.memory.modes.Take()
	}
	if w.mode == modeBlend {
		value |= q.modes[modeBlend].value
	}
	q.modes[w.mode] = modeSetting{w, pos, value}
}

func (s *modeSet) has(m mode) bool { return s != nil && s[m].word != nil }

// rejectModes reports the modes of a declaration that has a type or a name.
func (p *parser) rejectModes(q *qualifiers) {
	for m := noMode; q.modes != nil && m < modeOriginUpperLeft; m++ {
		if s := q.modes[m]; s.word != nil {
			p.errorf(s.pos, "'%s' is about the whole stage: declare it alone, as in \"layout(...) %s;\"", s.word.name, modeStorage(m))
		}
	}
}

// variableModes names the one variable that each of the last modes is declared on.
var variableModes = [modeCount]string{
	modeOriginUpperLeft: "gl_FragCoord", modePixelCenterInteger: "gl_FragCoord", modeDepth: "gl_FragDepth",
	modeStencil: "gl_FragStencilRefARB", modeOverrideCoverage: "gl_SampleMask",
}

func (p *parser) checkVariableModes(d *declarator) {
	for m := modeOriginUpperLeft; m < modeCount; m++ {
		if d.modes.has(m) && d.name != variableModes[m] {
			p.errorf(d.pos, "'%s' applies only to %s", d.modes[m].word.name, variableModes[m])
		}
	}
}

func modeStorage(m mode) types.Storage {
	if m < modePrimitive {
		return types.Out
	}
	return types.In
}

// declareModes obeys the modes of a declaration without a type.
func (p *parser) declareModes(q *qualifiers) {
	for m := noMode; m < modeOriginUpperLeft; m++ {
		switch s := q.modes[m]; {
		case s.word == nil:
		case m == modePrimitive:
			p.declarePrimitive(s, q.Storage)
		case m == modePrimitiveCulling:
			if p.unit.Modes.PrimitiveCulling = true; q.Storage != types.Temp {
				p.errorf(s.pos, "primitive_culling takes no storage qualifier")
			}
		case q.Storage != modeStorage(m) && m != modeNumViews:
			p.errorf(s.pos, "'%s' must be declared on '%s'", s.word.name, modeStorage(m))
		default:
			p.declareMode(m, s)
		}
	}
}

func (p *parser) declareMode(m mode, s modeSetting) {
	modes := &p.unit.Modes
	switch m {
	case modeVertices:
		if setOnce(p, s, &modes.Vertices, types.Some(s.value)) && p.stage != ast.Geometry {
			p.sizeArrayedIO(s.pos)
		}
	case modePrimitives:
		if setOnce(p, s, &modes.Primitives, types.Some(s.value)) {
			p.sizeArrayedIO(s.pos)
		}
	case modeBlend:
		modes.BlendEquations |= uint32(s.value)
	case modeInvocations:
		setOnce(p, s, &modes.Invocations, types.Some(s.value))
	case modeNumViews:
		setOnce(p, s, &modes.NumViews, types.Some(s.value))
	case modeSpacing:
		setOnce(p, s, &modes.Spacing, ast.Spacing(s.value))
	case modeWinding:
		setOnce(p, s, &modes.Winding, ast.Winding(s.value))
	case modeInterlock:
		setOnce(p, s, &modes.Interlock, ast.Interlock(s.value))
	case modeLocalSize, modeLocalSize + 1, modeLocalSize + 2:
		p.declareLocalSize(s, int(m-modeLocalSize))
	case modeLocalSizeID, modeLocalSizeID + 1, modeLocalSizeID + 2:
		if setOnce(p, s, &modes.LocalSizeID[m-modeLocalSizeID], types.Some(s.value)) {
			p.updateWorkGroupSize()
		}
	case modeTileRate, modeTileRate + 1, modeTileRate + 2:
		setOnce(p, s, &modes.TileShadingRate[m-modeTileRate], types.Some(s.value))
	case modeDerivativeQuads:
		setOnce(p, s, &modes.Derivatives, ast.DerivativeQuads)
	case modeDerivativeLinear:
		setOnce(p, s, &modes.Derivatives, ast.DerivativeLinear)
	case modePostDepthCoverage:
		modes.PostDepthCoverage = true
		modes.EarlyFragmentTests = modes.EarlyFragmentTests || p.on(ext.ARB_post_depth_coverage)
	default:
		*modeFlag(modes, m) = true
		if m == modeEarlyTests && p.es && modes.DepthReplacing {
			p.errorf(s.pos, "ESSL does not allow early_fragment_tests in a shader that writes gl_FragDepth")
		}
	}
}

// modeFlag returns where a mode without a value or a rule of its own is kept.
func modeFlag(modes *ast.Modes, m mode) *bool {
	return [...]*bool{
		modePointMode:          &modes.PointMode,
		modeEarlyTests:         &modes.EarlyFragmentTests,
		modeEarlyAndLateTests:  &modes.EarlyAndLateFragmentTests,
		modeNonCoherentColor:   &modes.NonCoherentColorRead,
		modeNonCoherentDepth:   &modes.NonCoherentDepthRead,
		modeNonCoherentStencil: &modes.NonCoherentStencilRead,
		modeNonCoherentTile:    &modes.NonCoherentTileRead,
		modeFullQuads:          &modes.FullQuads,
		modeQuadDerivatives:    &modes.QuadDerivatives,
	}[m]
}

// setOnce sets a mode that may be repeated, but not changed. It reports whether this is the first time.
func setOnce[T comparable](p *parser, s modeSetting, mode *T, value T) bool {
	var unset T
	if *mode == unset {
		*mode = value
		return true
	}
	if *mode != value {
		p.errorf(s.pos, "'%s' contradicts an earlier layout qualifier", s.word.name)
	}
	return false
}

func (p *parser) declarePrimitive(s modeSetting, storage types.Storage) {
	modes, primitive := &p.unit.Modes, ast.Primitive(s.value)
	isStrip := primitive == ast.LineStrip || primitive == ast.TriangleStrip
	changed := false
	switch {
	case storage == types.In && !isStrip && p.stage != ast.Mesh:
		changed = setOnce(p, s, &modes.InputPrimitive, primitive)
	case storage == types.Out && (isStrip || primitive == ast.Points || p.stage == ast.Mesh):
		changed = setOnce(p, s, &modes.OutputPrimitive, primitive) && p.stage == ast.Mesh
	default:
		p.errorf(s.pos, "'%s' cannot be declared on '%s' in a %s shader", s.word.name, storage, p.stage)
	}
	if changed {
		p.sizeArrayedIO(s.pos)
	}
}

func (p *parser) finishModes(end source.Pos) {
	modes := &p.unit.Modes
	p.checkDerivatives(end)
	if p.requested.Has(ext.EXT_opacity_micromap_ray_query_mode) {
		if sym := p.lookup(opacityMicromapConstant); sym != nil {
			modes.OpacityMicromaps = sym.Var
		}
	}
	if p.stage != ast.Geometry || !p.on(ext.NV_geometry_shader_passthrough) {
		return
	}
	// A passthrough shader puts out the primitive that it takes in.
	output := [...]ast.Primitive{ast.Points: ast.Points, ast.Lines: ast.LineStrip, ast.Triangles: ast.TriangleStrip, ast.Isolines: 0}[modes.InputPrimitive]
	if output != ast.NoPrimitive && modes.OutputPrimitive == ast.NoPrimitive {
		modes.OutputPrimitive = output
	}
	if output != ast.NoPrimitive && !modes.Vertices.IsSet() {
		modes.Vertices = types.Some(modes.InputPrimitive.Vertices())
	}
}
