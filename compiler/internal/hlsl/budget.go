package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// The limits on runaway input.
const (
	maxDepth      = 8192    // of the tree, where an operator in a chain costs 1
	statementCost = 8       // a nested statement this much
	nestingCost   = 32      // and any other nested construct this much
	maxElements   = 1 << 18 // scalars in a value that is spelled out one by one
	maxExpanded   = 1 << 21 // and in all such values together, small ones aside, and in folded calls
	maxWeight     = 1 << 25 // parts in all uses of structs, constants and overloaded functions
	maxNodes      = 1 << 21 // of the tree
	maxMembers    = 1 << 14 // members in a struct, those of nested structs included
	maxRank       = 16      // array dimensions
)

// deepen accounts for deeper nesting, and returns the depth to restore.
func (p *parser) deepen(cost int) int {
	outer := p.depth
	if p.depth += cost; p.depth > maxDepth {
		p.fatalf(p.tok.Pos, "the code is nested too deeply: the limit is %d levels of expressions, %d of statements, or %d operators",
			maxDepth/nestingCost, maxDepth/statementCost, maxDepth)
	}
	if p.b.Made > maxNodes {
		p.fatalf(p.tok.Pos, "the shader is too large: the limit is %d operations and operands in all", maxNodes)
	}
	return outer
}

// expand accounts for n parts that a few tokens make the parser spell out.
func (p *parser) expand(pos source.Pos, n int) {
	const small = 64
	if n > small {
		p.charge(pos, n)
	}
	p.weigh(pos, n)
}

// charge accounts for n scalars that are spelled out or folded.
func (p *parser) charge(pos source.Pos, n int) {
	if p.expanded += n; p.expanded > maxExpanded {
		p.fatalf(pos, "the shader spells out or folds too many values: the limit is %d scalars in all", maxExpanded)
	}
}

func (p *parser) restore(depth int) { p.depth = depth }

// weigh accounts for n members, scalars or overloads that a few tokens make the compiler go through.
func (p *parser) weigh(pos source.Pos, n int) {
	if p.weight += n; p.weight > maxWeight {
		p.fatalf(pos, "the shader uses large structs, constants or overloaded functions too often: the limit is %d parts in all", maxWeight)
	}
}

// weighType accounts for a use of a struct, or of an array of them.
func (p *parser) weighType(pos source.Pos, t *types.Type) {
	if t.Record == nil {
		return
	}
	if r := p.records[t.Record]; r != nil {
		p.weigh(pos, r.size)
	}
}
