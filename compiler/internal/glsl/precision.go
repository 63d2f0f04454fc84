package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// precisions holds the default precisions in force.
type precisions struct {
	float, integer types.Precision
	samplers       map[types.SamplerType]types.Precision // those that a statement has set
	saved          []savedPrecisions
	unknown        bool // a precision statement had a syntax error
}

// savedPrecisions are the defaults to restore when the scope of that depth ends.
type savedPrecisions struct {
	depth          int
	float, integer types.Precision
}

// obeysPrecision reports whether precision qualifiers mean anything. Elsewhere they are dropped.
func (p *parser) obeysPrecision() bool { return p.es || p.vulkan }

func (p *parser) initPrecisions() {
	p.precisions = precisions{float: types.High, integer: types.High}
	if p.es && p.stage == ast.Fragment {
		p.precisions = precisions{integer: types.Medium}
	}
}

// popScope closes the innermost scope, and undoes its precision statements.
func (p *parser) popScope() {
	d := &p.precisions
	for n := len(d.saved) - 1; n >= 0 && d.saved[n].depth == p.scopes.Depth(); n-- {
		d.float, d.integer, d.saved = d.saved[n].float, d.saved[n].integer, d.saved[:n]
	}
	p.forgetDoubts()
	p.scopes.Pop()
}

// defaultPrecision returns the precision of a declaration of type t that states none.
func (p *parser) defaultPrecision(t *types.Type) types.Precision {
	if !p.obeysPrecision() {
		return types.NoPrecision
	}
	switch t.Kind {
	case types.Float:
		return p.precisions.float
	case types.Int, types.Uint:
		return p.precisions.integer
	case types.AtomicUint:
		return types.High
	case types.Sampler:
		return p.samplerPrecision(t.Sampler)
	default:
		return types.NoPrecision
	}
}

func (p *parser) samplerPrecision(s types.SamplerType) types.Precision {
	s = precisionKey(s)
	if precision, ok := p.precisions.samplers[s]; ok {
		return precision
	}
	switch {
	case s.Class == types.SamplerState && !s.Shadow && p.es:
		return types.NoPrecision
	case !p.es:
		return types.High
	case s == types.SamplerType{Texel: types.Float, Dim: types.Dim2D, External: s.External},
		s == types.SamplerType{Texel: types.Float, Dim: types.DimCube}:
		return types.Low
	default:
		return types.NoPrecision
	}
}

// precisionKey returns the type whose default s takes: a texture shares that of its combined sampler.
func precisionKey(s types.SamplerType) types.SamplerType {
	if s.Class == types.Texture {
		s.Class = types.Combined
	}
	s.YUV = false
	return s
}

// precisionStatement parses "precision highp float", up to the semicolon.
func (p *parser) precisionStatement() {
	pos := p.next()
	if p.tok.Kind != kwQualifier || p.qualifier().precision == types.NoPrecision {
		p.expected("lowp, mediump or highp")
	}
	precision := p.qualifier().precision
	p.next()
	t := p.typeSpecifier()
	p.want(pp.Semicolon)
	p.setDefaultPrecision(pos, t, precision)
}

func (p *parser) setDefaultPrecision(pos source.Pos, t *types.Type, precision types.Precision) {
	d := &p.precisions
	d.saved = append(d.saved, savedPrecisions{p.scopes.Depth(), d.float, d.integer})
	switch {
	case t == types.FloatType:
		d.float = precision
	case t == types.IntType:
		d.integer = precision
	case t.Kind == types.Sampler && !t.IsArray():
		put(&d.samplers, precisionKey(t.Sampler), precision)
	case t.Kind == types.AtomicUint:
		p.checkPrecision(pos, t, &types.Qualifier{Precision: precision})
	case !t.IsInvalid():
		p.errorf(pos, "a precision statement takes float, int or a sampler or image type, not %s", t)
	}
}

// checkPrecision checks that a declaration of type t has a precision if, and only if, it takes one.
func (p *parser) checkPrecision(pos source.Pos, t *types.Type, q *types.Qualifier) {
	takesOne := t.Kind.HasPrecision() || t.Kind == types.Sampler || t.Kind == types.AtomicUint
	switch {
	case !p.obeysPrecision() || t.IsInvalid() || p.precisions.unknown:
	case t.Kind == types.AtomicUint && q.Precision != types.High:
		p.errorf(pos, "an atomic counter can only be highp")
	case !takesOne && q.Precision != types.NoPrecision:
		p.errorf(pos, "%s cannot have a precision qualifier", t)
	case takesOne && q.Precision == types.NoPrecision && t.Base().Shape < types.Array:
		q.Precision = types.Medium
		name := t.Base()
		if t.Kind == types.Float {
			name, p.precisions.float = types.FloatType, types.Medium // one message is enough
		}
		p.errorf(pos, "%s has no default precision: give one here, or write \"precision mediump %s;\" above", name, name)
	}
}
