package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// The limits on runaway input.
const (
	MaxDepth = 1 << 16 // of expressions, statements and types, through all the instances that are under way
	CallCost = 1 << 9  // of looking into a function that is called

	maxElements = 1 << 18 // scalars in a value that is spelled out one by one
	maxExpanded = 1 << 21 // and in all such values together, small ones aside, and in folded calls
	maxWeight   = 1 << 25 // parts in all uses of structs, constants and overloaded functions
	maxNodes    = 1 << 21 // of the tree
	maxMembers  = 1 << 14 // members in a struct, those of nested structs included
	MaxRank     = 16      // array dimensions
)

// spent is what has been used up of the limits.
type spent struct{ Depth, expanded, weight int }

// Descend accounts for one more level of nesting. The caller takes it back.
func (p *Program) Descend(pos source.Pos) {
	if p.Depth++; p.Depth > MaxDepth {
		p.GiveUp(pos, "the code and its templates are nested too deeply: the limit is %d levels in all", MaxDepth)
	}
	if p.B.Made > maxNodes {
		p.GiveUp(pos, "the shader is too large: the limit is %d operations and operands in all", maxNodes)
	}
}

// GiveUp reports a limit, which ends all checking.
func (p *Program) GiveUp(pos source.Pos, format string, args ...any) {
	p.Diags = p.ReportTo
	p.Report(pos, format, args...)
	p.Diags.Halt()
	panic(Bailout{})
}

// expand accounts for n parts that a few tokens make the checker spell out.
func (p *Program) expand(pos source.Pos, n int) {
	const small = 64
	if n > small {
		p.charge(pos, n)
	}
	p.Weigh(pos, n)
}

// charge accounts for n scalars that are spelled out or folded.
func (p *Program) charge(pos source.Pos, n int) {
	if p.expanded += n; p.expanded > maxExpanded {
		p.GiveUp(pos, "the shader spells out or folds too many values: the limit is %d scalars in all", maxExpanded)
	}
}

// Weigh accounts for n members, scalars or overloads that a few tokens make the compiler go through.
func (p *Program) Weigh(pos source.Pos, n int) {
	if p.weight += n; p.weight > maxWeight {
		p.GiveUp(pos, "the shader uses large structs, constants or overloaded functions too often: the limit is %d parts in all", maxWeight)
	}
}

// weighType accounts for a use of a struct, or of an array of them.
func (p *Program) weighType(pos source.Pos, t *types.Type) {
	if t.Record == nil {
		return
	}
	if r := p.Records[t.Record]; r != nil {
		p.Weigh(pos, r.size)
	}
}
