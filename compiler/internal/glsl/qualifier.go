package glsl

// This file parses lists of qualifiers, and checks how they combine.

import (
	"math/bits"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// qualifiers is a parsed list of qualifiers.
type qualifiers struct {
	types.Qualifier
	present      bool       // the list is not empty
	hasPrecision bool       // even where that is dropped
	pos          source.Pos // of its start
	modes        *modeSet   // the layout qualifiers that are about the whole stage, or nil
}

var anyOrderGate = since(310, 420, ext.ARB_shading_language_420pack)

func (p *parser) atQualifier() bool { return p.tok.Kind >= kwQualifier }

// qualifierList parses any qualifiers. In, out and inout come out as a parameter's.
func (p *parser) qualifierList() qualifiers {
	q := qualifiers{pos: p.tok.Pos, present: p.atQualifier()}
	for p.atQualifier() {
		switch p.tok.Kind {
		case kwQualifier:
			p.qualifierWord(&q)
		case kwLayout:
			p.layoutQualifier(&q)
		case kwNonUniform:
			p.addFlag(&q, types.NonUniform)
			p.next()
		case kwSubroutine:
			p.subroutineQualifier()
		default:
			p.spirvQualifier(&q)
		}
	}
	return q
}

func (p *parser) subroutineQualifier() {
	p.errorf(p.next(), "subroutines are not supported")
	if p.accept(pp.LParen) {
		for more := true; more; more = p.accept(pp.Comma) {
			p.identifier()
		}
		p.expect(pp.RParen)
	}
}

func (p *parser) qualifierWord(q *qualifiers) {
	w, pos := p.qualifier(), p.tok.Pos
	if w.global && !p.scopes.AtGlobal() {
		p.errorf(pos, "'%s' cannot be used inside a function", w.name)
	}
	if w.stages != 0 && !w.stages.Has(p.stage) {
		p.requireStage(pos, quote(w.name), w.stages)
	}
	if w.needs != nil {
		p.requireWord(pos, w.name, *w.needs)
	}
	p.checkOrder(q, w)
	switch {
	case w.storage != types.Temp:
		if p.addStorage(q, p.storageOf(w)); w.heap != 0 {
			q.EditLayout().Flags |= w.heap
		}
	case w.flag != 0:
		p.addFlag(q, w.flag)
	case q.Precision != types.NoPrecision:
		p.errorf(pos, "a declaration takes only one precision qualifier")
	default:
		if q.hasPrecision = true; p.obeysPrecision() {
			q.Precision = w.precision
		}
	}
	p.next()
}

// storageOf returns what a storage qualifier means in this stage.
func (p *parser) storageOf(w *qualifierWord) types.Storage {
	if w.storage != types.In {
		return w.storage
	}
	if !p.removed(p.tok.Pos, quote(w.name), 300, 420) && p.atLeast(0, 130) && p.profile != ast.Compatibility {
		p.warnf(p.tok.Pos, "'%s' is deprecated: use in or out", w.name)
	}
	if w.name == "varying" && p.stage == ast.Vertex {
		return types.Out
	}
	return types.In
}

// checkOrder holds the older versions to: precise, invariant, interpolation, auxiliary, storage, precision.
func (p *parser) checkOrder(q *qualifiers, w *qualifierWord) {
	if p.allows(anyOrderGate) {
		return
	}
	rank := func(flags types.Flags, storage types.Storage, precision types.Precision) int {
		ranks := [...]bool{
			flags&types.Precise != 0, flags&types.Invariant != 0, flags&types.InterpolationFlags != 0,
			flags&types.AuxiliaryFlags != 0, storage != types.Temp, precision != types.NoPrecision,
		}
		i := len(ranks) - 1
		for i >= 0 && !ranks[i] {
			i--
		}
		return i
	}
	own := rank(w.flag, w.storage, w.precision)
	constAfterDirection := w.storage == types.Const && (q.Storage == types.ParamIn || q.Storage == types.ParamOut)
	if own >= 0 && own < rank(q.Flags, q.Storage, q.Precision) || constAfterDirection {
		p.errorf(p.tok.Pos, "'%s' must come earlier among these qualifiers: any order %s", w.name, p.describeGate(anyOrderGate))
	}
}

func (p *parser) addStorage(q *qualifiers, s types.Storage) {
	switch pair := [2]types.Storage{min(q.Storage, s), max(q.Storage, s)}; {
	case q.Storage == types.Temp:
		q.Storage = s
	case pair == [2]types.Storage{types.ParamIn, types.ParamOut}:
		q.Storage = types.ParamInOut
	case pair == [2]types.Storage{types.Const, types.ParamIn}:
		q.Storage = types.ReadOnly
	default:
		p.errorf(p.tok.Pos, "a declaration takes only one storage qualifier, and %s is the second", *p.token())
	}
}

var exclusiveFlags = [...]struct {
	flags types.Flags
	name  string
}{
	{types.InterpolationFlags, "interpolation qualifier"},
	{types.AuxiliaryFlags, "of centroid, sample, patch and pervertexEXT"},
	{types.CoherenceFlags, "kind of coherent"},
}

func (p *parser) addFlag(q *qualifiers, flag types.Flags) {
	if q.Has(flag) {
		p.errorf(p.tok.Pos, "%s is repeated", *p.token())
		return
	}
	q.Flags |= flag
	p.metFlags |= flag
	for _, group := range exclusiveFlags {
		if flag&group.flags != 0 && bits.OnesCount32(uint32(q.Flags&group.flags)) > 1 {
			p.errorf(p.tok.Pos, "a declaration takes only one %s", group.name)
		}
	}
}

// fixStorage turns in and out into a stage's input and output, for all but a parameter.
func (p *parser) fixStorage(pos source.Pos, q *qualifiers) {
	switch q.Storage {
	case types.ParamIn:
		p.require(pos, "'in' outside a parameter list", since(300, 130))
		q.Storage = types.In
	case types.ParamOut:
		p.require(pos, "'out' outside a parameter list", since(300, 130))
		q.Storage = types.Out
		if p.unit.Modes.InvariantAll {
			q.Flags |= types.Invariant
		}
	case types.ParamInOut:
		p.errorf(pos, "only a parameter can be inout")
		q.Storage = types.In
	}
	if q.Has(types.NonUniform) && q.Storage > types.Global && q.Storage != types.In {
		p.errorf(pos, "nonuniformEXT is for inputs, parameters and plain variables")
	}
	if q.Has(types.SpirvByReference | types.SpirvLiteral) {
		p.errorf(pos, "spirv_by_reference and spirv_literal are for parameters")
	}
}

func (p *parser) checkInvariant(pos source.Pos, q types.Qualifier) {
	switch {
	case !q.Has(types.Invariant) || q.Storage.IsOutput():
	case p.atLeast(300, 420):
		p.errorf(pos, "only an output can be invariant")
	case p.stage == ast.Vertex || !q.Storage.IsInput():
		p.errorf(pos, "only an output, or the input of a later stage than the vertex stage, can be invariant")
	}
}
