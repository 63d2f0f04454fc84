package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file spells out the intrinsics across invocations that are not one operation of the tree.

// lowerQuadVote is QuadAny or QuadAll, by swaps, which need no extension.
func (p *Program) lowerQuadVote(s *site) *ast.Node {
	op := ast.OpLogicalAnd
	if s.name == "QuadAny" {
		op = ast.OpLogicalOr
	}
	var before steps
	vote := p.save(&before, s.pos, "vote", s.args[0])
	for _, swap := range [...]ast.Op{ast.OpSubgroupQuadSwapHorizontal, ast.OpSubgroupQuadSwapVertical} {
		other := p.save(&before, s.pos, "other", p.apply(s.pos, swap, vote))
		p.add(&before, p.move(s.pos, vote, p.Binary(s.pos, op, vote, other)))
	}
	return p.then(s.pos, before, vote)
}

func (p *Program) lowerIsHelperLane(s *site) *ast.Node {
	if p.Opts.Stage != ast.Fragment {
		return p.filled(s.pos, types.BoolType, 0)
	}
	return p.lowerPlain(s)
}

// lowerMatch gives the lanes that have the same value in every row, if it is a matrix.
func (p *Program) lowerMatch(s *site) *ast.Node {
	x := s.args[0]
	if !x.Type.IsMatrix() {
		return p.lowerPlain(s)
	}
	var before steps
	x = p.share(&before, x)
	lanes := p.B.Intrinsic(s.pos, s.op, s.result, p.part(s.pos, x, 0))
	for row := 1; row < x.Type.Parts(); row++ {
		lanes = p.Binary(s.pos, ast.OpAnd, lanes, p.B.Intrinsic(s.pos, s.op, s.result, p.part(s.pos, x, row)))
	}
	return p.then(s.pos, before, lanes)
}

func (p *Program) lowerMultiPrefixCount(s *site) *ast.Node {
	return p.B.Intrinsic(s.pos, s.op, s.result, p.B.ConvertKind(s.args[0], types.Uint), s.args[1])
}

func (p *Program) lowerReadClock(s *site) *ast.Node {
	const device, subgroup = 1, 3
	switch scope, _ := ConstantInt(s.args[0]); scope {
	case device:
		return p.B.Node(ast.OpReadClockDevice, s.pos, types.Of(types.Uint64))
	case subgroup:
		return p.B.Node(ast.OpReadClockSubgroup, s.pos, types.Of(types.Uint64))
	}
	return p.Errorf(s.pos, "the scope of a clock is vk::DeviceScope or vk::SubgroupScope")
}

// The flags of Barrier (hlsl-specs, proposal 18).
const deviceMemory, groupMemory, groupSync = 1, 2, 1

// lowerBarrier takes kinds of memory or a resource, and flags. It gives the weakest of the older barriers that covers them.
func (p *Program) lowerBarrier(s *site) *ast.Node {
	if len(s.args) != 2 {
		return nil
	}
	memory := deviceMemory
	if !HoldsResource(s.args[0].Type) {
		memory = p.RequireInt(s.args[0], "the memory of a barrier")
	}
	barriers := [...]ast.Op{ast.OpWorkgroupMemoryBarrier, ast.OpDeviceMemoryBarrier, ast.OpWorkgroupMemoryBarrier, ast.OpMemoryBarrier}
	if p.RequireInt(s.args[1], "the flags of a barrier")&groupSync != 0 {
		p.RequireStage(s.pos, "GROUP_SYNC", groups)
		barriers = [...]ast.Op{
			ast.OpWorkgroupMemoryBarrierWithGroupSync, ast.OpDeviceMemoryBarrierWithGroupSync,
			ast.OpWorkgroupMemoryBarrierWithGroupSync, ast.OpAllMemoryBarrierWithGroupSync,
		}
	}
	if !groups.Has(p.Opts.Stage) {
		return p.B.Statement(ast.OpDeviceMemoryBarrier, s.pos)
	}
	return p.B.Statement(barriers[memory&(deviceMemory|groupMemory)], s.pos)
}
