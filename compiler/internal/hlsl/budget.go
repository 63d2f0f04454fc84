package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// The limits on runaway input.
const (
	maxDepth = 1 << 16 // of expressions, statements and types, through all the instances that are under way
	callCost = 1 << 9  // of looking into a function that is called

	maxInstanceDepth = 256     // templates within templates
	maxInstances     = 1 << 14 // in all
	maxInstanceName  = 1 << 12
	declaratorWeight = 32  // against maxWeight, for what a template may declare again and again
	bindingWeight    = 256 // for each use of a template argument

	maxElements = 1 << 18 // scalars in a value that is spelled out one by one
	maxExpanded = 1 << 21 // and in all such values together, small ones aside, and in folded calls
	maxWeight   = 1 << 25 // parts in all uses of structs, constants and overloaded functions
	maxNodes    = 1 << 21 // of the tree
	maxMembers  = 1 << 14 // members in a struct, those of nested structs included
	maxRank     = 16      // array dimensions
)

// spent is what has been used up of the limits.
type spent struct{ depth, expanded, weight int }

// descend accounts for one more level of nesting. The caller takes it back.
func (p *program) descend(pos source.Pos) {
	if p.depth++; p.depth > maxDepth {
		p.giveUp(pos, "the code and its templates are nested too deeply: the limit is %d levels in all", maxDepth)
	}
	if p.b.Made > maxNodes {
		p.giveUp(pos, "the shader is too large: the limit is %d operations and operands in all", maxNodes)
	}
}

// giveUp reports a limit, which also ends a trial.
func (p *program) giveUp(pos source.Pos, format string, args ...any) {
	p.diags, p.onTrial = p.directives.diags, false
	p.fatalf(pos, format, args...)
}

// expand accounts for n parts that a few tokens make the checker spell out.
func (p *program) expand(pos source.Pos, n int) {
	const small = 64
	if n > small {
		p.charge(pos, n)
	}
	p.weigh(pos, n)
}

// charge accounts for n scalars that are spelled out or folded.
func (p *program) charge(pos source.Pos, n int) {
	if p.expanded += n; p.expanded > maxExpanded {
		p.giveUp(pos, "the shader spells out or folds too many values: the limit is %d scalars in all", maxExpanded)
	}
}

// weigh accounts for n members, scalars or overloads that a few tokens make the compiler go through.
func (p *program) weigh(pos source.Pos, n int) {
	if p.weight += n; p.weight > maxWeight {
		p.giveUp(pos, "the shader uses large structs, constants or overloaded functions too often: the limit is %d parts in all", maxWeight)
	}
}

// weighType accounts for a use of a struct, or of an array of them.
func (p *program) weighType(pos source.Pos, t *types.Type) {
	if t.Record == nil {
		return
	}
	if r := p.records[t.Record]; r != nil {
		p.weigh(pos, r.size)
	}
}
