package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// lowerAtomic takes the destination, the value to compare with if any, the
// value, and optionally a place for the original value.
func (p *Program) lowerAtomic(s *site) *ast.Node {
	operands := 2
	if s.op == ast.OpAtomicCompSwap {
		operands++
	}
	if len(s.args) != operands && len(s.args) != operands+1 || !s.takesBasic(len(s.args)) {
		return nil
	}
	if p.Rules.Strict && s.op == ast.OpAtomicCompSwap && (len(s.args) == operands) != (s.name == "InterlockedCompareStore") {
		return nil
	}
	target := s.args[0]
	if !target.Type.Kind.IsNumeric() || isBitField(target) {
		return p.Errorf(s.pos, "'%s' works on a whole int or uint, not on a bool or a bit-field", s.name)
	}
	if p.legalizes() {
		p.checkAtomicTarget(s, target)
	} else if p.storageOf(target) != types.Buffer {
		p.checkWritable(s.pos, target)
	}
	op, args := s.op, p.NodeSlab.Clone(s.args[:1])
	if target.Op == ast.OpImageLoad { // both families of operators are in one order
		op, args = op-ast.OpAtomicAdd+ast.OpImageAtomicAdd, p.NodeSlab.Clone(target.Args)
		args[1] = p.argument(args[1], types.VectorOf(args[1].Type.Kind, coordinates(args[0].Type.Sampler)))
	}
	for _, arg := range s.args[1:operands] {
		if s.kind == types.Float {
			arg = p.bitcast(s.pos, target.Type, p.argument(arg, types.FloatType))
		}
		args = Extend(&p.NodeSlab, args, p.argument(arg, target.Type))
	}
	n := p.B.Node(op, s.pos, target.Type, args...)
	if s.kind.IsSigned() && (op == ast.OpAtomicMin || op == ast.OpAtomicMax) {
		n = p.signedAtomic(n)
	}
	if len(s.args) == operands {
		return n
	}
	if s.kind == types.Float || s.kind.IsSigned() {
		n = p.bitcast(s.pos, types.Of(s.kind), n)
	}
	return p.Assign(s.pos, ast.OpAssign, s.args[operands], n)
}

// signedAtomic makes a minimum or maximum compare unsigned words as signed.
func (p *Program) signedAtomic(n *ast.Node) *ast.Node {
	op, scope := spirv.OpAtomicSMax, spirv.ScopeDevice
	if n.Op == ast.OpAtomicMin {
		op = spirv.OpAtomicSMin
	}
	if n.Type.Kind.Bits() == 64 {
		p.WhenReached(func() {
			p.Unit.Modes.SpirvCapabilities = append(p.Unit.Modes.SpirvCapabilities, int(spirv.CapabilityInt64Atomics))
		})
	}
	if p.Opts.VulkanMemoryModel {
		scope = spirv.ScopeQueueFamily
	}
	return p.byReference(n.Pos, op, n.Type, n.Args[0], p.B.Uint(n.Pos, int(scope)), p.B.Uint(n.Pos, 0), n.Args[1])
}

func (p *Program) checkAtomicTarget(s *site, target *ast.Node) {
	storage, t := p.storageOf(target), target.Type
	if p.checkWritable(s.pos, target) && target.Op != ast.OpImageLoad && storage != types.Buffer && storage != types.Shared && storage != types.TaskPayload {
		p.errorIfReached(s.pos, "'"+s.name+"' works on a groupshared variable, or on an element of a buffer or texture")
	}
	// Shader Model 6.6 gives floats only the exchange, and no operation to 16 bits.
	takesFloats := s.op <= ast.OpAtomicMax && !p.Rules.Strict || s.op == ast.OpAtomicExchange
	if t.Components() > 1 || t.Kind.IsFloat() && !takesFloats || p.Rules.Strict && (t.Kind.Bits() < 32 || t.Kind == types.Double) {
		p.errorIfReached(s.pos, "'"+s.name+"' works on an int or a uint, not "+TypeName(t))
	}
}
