package hlsl

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A site is one call of an intrinsic, with its arguments converted.
type site struct {
	*intrinsic
	pos    source.Pos
	result *types.Type
	args   []*ast.Node

	typeArgs []*syntax.Expr
	kind     types.Kind // as which an atomic operation takes the words of a byte-address buffer
}

// callIntrinsic makes the one member of the family that suits the arguments.
func (p *program) callIntrinsic(pos source.Pos, in *intrinsic, typeArgs []*syntax.Expr, args []*ast.Node) *ast.Node {
	s := keep(&p.siteSlab, site{intrinsic: in, pos: pos, args: args, typeArgs: typeArgs})
	p.adaptArguments(s)
	var n *ast.Node
	switch {
	case in.signature == "*":
		n = in.lower(p, s)
	case in.name == "asuint" && len(args) == 3:
		n = p.lowerSplitDouble(s)
	default:
		n = p.callGeneric(s)
	}
	if n == nil {
		return p.errorf(pos, "no '%s' takes %s", in.name, p.argumentTypes(args))
	}
	switch op := in.op; {
	case op.IsDerivative():
		p.requireDerivatives(pos, in.name)
	case op.IsInterpolation():
		p.requireStage(pos, in.name, 1<<ast.Fragment)
	case op.IsSubgroup() && p.opts.Target.Client == ast.Vulkan && !p.opts.Target.AtLeastSPIRV(3):
		p.errorIfReached(pos, "'"+in.name+"' needs Vulkan 1.1 or later as the target")
	}
	if strings.HasPrefix(in.name, "vk::") {
		return n
	}
	return p.rounded(p.meet(p.asDeclared(in, n), args...))
}

// adaptArguments gives the literals among the generic arguments the kind of the others.
func (p *program) adaptArguments(s *site) {
	if p.rules.literals != flexibleLiterals {
		return
	}
	first, end := 0, 0
	switch {
	case s.name == "mul":
		end = len(s.args)
	case s.name == "select" && len(s.args) > 0:
		first, end = 1, len(s.args)
	}
	for 2+end < len(s.signature) && end < len(s.args) && isGeneric(s.signature[2+end]) {
		end++
	}
	p.adaptAll(s.args[first:end])
}

// asDeclared converts the result of the intrinsics whose instruction keeps the kind of its operand, while HLSL does not.
func (p *program) asDeclared(in *intrinsic, n *ast.Node) *ast.Node {
	switch {
	case p.rules.verbatim || !n.Type.IsScalarOrVector() && (!p.rules.ownTypes || !n.Type.IsMatrix()):
	case in.op == ast.OpSign:
		return p.b.ConvertKind(n, types.Int)
	case in.op == ast.OpBitCount || in.op == ast.OpBitfieldReverse, p.rules.ownTypes && (in.op == ast.OpFindMSB || in.op == ast.OpFindLSB):
		return p.b.ConvertKind(n, types.IntegerKind(n.Type.Kind.Bits(), false))
	}
	return n
}

func isGeneric(letter byte) bool { return letter == 'T' || letter == 'V' || letter == 'L' }

// genericType returns the type that a call's generic parameters take, and the kind at which its arguments meet.
func (s *site) genericType() (t *types.Type, met types.Kind) {
	for i, arg := range s.args {
		letter := s.signature[2+i]
		switch {
		case !arg.Type.IsBasic() || letter == 'V' && arg.Type.IsMatrix():
			return nil, 0
		case !isGeneric(letter):
			continue
		case t == nil:
			t = arg.Type
		default:
			if t = commonShape(t, arg.Type); t == nil {
				return nil, 0
			}
		}
		met = max(met, arg.Type.Kind)
	}
	switch {
	case t == nil:
		return types.VoidType, 0
	case s.op == ast.OpCross:
		t = types.VectorOf(met, 3)
	case t.IsScalarOrVector1():
		t = types.Of(met)
	}
	return t.WithKind(s.kinds.nearest(met)), met
}

// nearest returns the kind of the set that k converts to best.
func (set kindSet) nearest(k types.Kind) types.Kind {
	best := types.Invalid
	for candidate := types.Bool; candidate <= types.Double; candidate++ {
		narrows := candidate.Bits() < min(k.Bits(), 32) && set&bits32 != 0 || candidate.Bits() == 64 && k.Bits() < 64 && set != doubles
		if set&(1<<candidate) != 0 && !narrows && (best == types.Invalid || kindDistance(k, candidate) < kindDistance(k, best)) {
			best = candidate
		}
	}
	return best
}

func instantiate(letter byte, generic *types.Type) *types.Type {
	switch letter {
	case 'T', 'V', 'L', 'O':
		return generic
	case 'S':
		return types.Of(generic.Kind)
	case 'B':
		return generic.WithKind(types.Bool)
	case 'I':
		return generic.WithKind(types.Int)
	case 'U':
		return generic.WithKind(types.Uint)
	case 'F':
		return generic.WithKind(types.Float)
	}
	return fixedType(letter)
}

// callGeneric converts the arguments by the signature, or returns nil if they do not fit.
func (p *program) callGeneric(s *site) *ast.Node {
	params := s.signature[2:]
	if len(params) != len(s.args) {
		return nil
	}
	generic, met := s.genericType()
	if generic == nil {
		return nil
	}
	if p.rules.strict && strings.HasPrefix(s.name, "as") && s.kinds&(1<<met) == 0 && s.kinds&^floats != 0 && met != types.Bool {
		return nil // it would reinterpret other bits than those given
	}
	var t transfer
	args := p.nodeSlab.Clone(s.args)
	for i, arg := range args {
		to := instantiate(params[i], generic)
		switch {
		case params[i] == 'O' && isConvertible(to, arg.Type):
			args[i] = p.outArgument(&t, s.pos, arg, to, false)
			continue
		case params[i] == 'O' || !isConvertible(arg.Type, to):
			return nil
		case params[i] == 'L' && arg.Type.Components() == 1:
			to = types.Of(to.Kind)
		}
		if isGeneric(params[i]) {
			arg = p.b.ConvertKind(arg, met)
		}
		args[i] = p.argument(arg, to)
	}
	if ast.AnyInvalid(args...) {
		return p.b.Invalid(s.pos)
	}
	s.args, s.result = args, instantiate(s.signature[0], generic)
	return p.complete(&t, s.pos, p.lowerByShape(s))
}

// lowerByShape works row by row on matrices, which few SPIR-V instructions take.
func (p *program) lowerByShape(s *site) *ast.Node {
	apply := s.lower
	if apply == nil {
		apply = (*program).lowerPlain
	}
	if !s.result.IsMatrix() || p.rules.verbatim && s.op != 0 && s.op != ast.OpSubgroupAllEqual {
		return apply(p, s)
	}
	return p.byRow(s.pos, s.args, func(rows []*ast.Node) *ast.Node {
		return apply(p, &site{intrinsic: s.intrinsic, pos: s.pos, result: s.result.Element(), args: rows})
	})
}

func (p *program) lowerPlain(s *site) *ast.Node {
	return p.intrinsic(s.pos, s.op, s.result, s.args...)
}

// intrinsic counts what it folds, since an elementary function takes long for its few tokens.
func (p *program) intrinsic(pos source.Pos, op ast.Op, result *types.Type, args ...*ast.Node) *ast.Node {
	if p.rules.roundConstants && p.fn != nil && result.Kind == types.Float16 { // a device rounds each step, which shows at 16 bits
		return p.b.Node(op, pos, result, args...)
	}
	n := p.b.Intrinsic(pos, op, result, args...)
	p.charge(pos, len(n.Values))
	return n
}

// apply returns an operation whose result has the type of its first argument.
func (p *program) apply(pos source.Pos, op ast.Op, args ...*ast.Node) *ast.Node {
	return p.intrinsic(pos, op, args[0].Type, args...)
}

// takesBasic reports whether the call has n arguments, all scalars, vectors or matrices.
func (s *site) takesBasic(n int) bool {
	return len(s.args) == n && !slices.ContainsFunc(s.args, func(arg *ast.Node) bool { return !arg.Type.IsBasic() })
}

// eachComponent builds a result from one function applied to the components of the arguments.
func (p *program) eachComponent(s *site, apply func(components []*ast.Node) *ast.Node) *ast.Node {
	if s.result.IsScalar() {
		return apply(s.args)
	}
	var before steps
	for i, arg := range s.args {
		s.args[i] = p.share(&before, arg)
	}
	results := make([]*ast.Node, s.result.Rows)
	for i := range results {
		components := make([]*ast.Node, len(s.args))
		for j, arg := range s.args {
			components[j] = p.part(s.pos, arg, i)
		}
		results[i] = apply(components)
	}
	return p.then(s.pos, before, p.b.Aggregate(s.pos, s.result.WithKind(results[0].Type.Kind), types.Qualifier{}, results...))
}

func (p *program) lowerEachComponent(s *site) *ast.Node {
	return p.eachComponent(s, func(c []*ast.Node) *ast.Node {
		return p.b.Intrinsic(s.pos, s.op, types.Of(s.result.Kind), c...)
	})
}

func (p *program) lowerOperator(s *site) *ast.Node {
	if !s.takesBasic(2) {
		return nil
	}
	var before steps
	if p.rules.shortCircuit && !s.args[1].IsConstant() { // unlike its operator, it evaluates both
		s.args[0], s.args[1] = p.save(&before, s.pos, "left", s.args[0]), p.save(&before, s.pos, "right", s.args[1])
	}
	return p.then(s.pos, before, p.binary(s.pos, s.op, s.args[0], s.args[1]))
}

func (p *program) lowerSelect(s *site) *ast.Node {
	if len(s.args) != 3 {
		return nil
	}
	n := p.choose(s.pos, s.args[0], s.args[1], s.args[2])
	if n.Op == ast.OpSelect && !slices.Contains(s.args, n) {
		n.Detail = &ast.Detail{NoShortCircuit: true}
	}
	return n
}

func (p *program) lowerReduction(s *site) *ast.Node {
	if !s.takesBasic(1) {
		return nil
	}
	return p.reduce(s.pos, s.op, s.args[0])
}

// reduce returns any(n) or all(n).
func (p *program) reduce(pos source.Pos, op ast.Op, n *ast.Node) *ast.Node {
	if !n.Type.IsMatrix() || p.rules.verbatim {
		t := n.Type.WithKind(types.Bool)
		if t.IsScalarOrVector1() {
			t = types.BoolType
		}
		if n = p.argument(n, t); t.IsScalar() && !p.rules.verbatim {
			return n
		}
		return p.b.Intrinsic(pos, op, types.BoolType, n)
	}
	var s steps
	if n.Op == ast.OpSequence {
		s, n = slices.Clone(n.Args[:len(n.Args)-1]), n.Args[len(n.Args)-1]
	}
	rows := n.Args // a comparison of matrices is built from its rows, and SPIR-V has no matrix of bools
	if n.Op != ast.OpConstruct || len(rows) != n.Type.Parts() || rows[0].Type != n.Type.Element() {
		n, rows = p.share(&s, n), nil
		for i := range n.Type.Parts() {
			rows = append(rows, p.part(pos, n, i))
		}
	}
	results := make([]*ast.Node, len(rows))
	for i, row := range rows {
		results[i] = p.reduce(pos, op, row)
	}
	return p.then(pos, s, p.reduce(pos, op, p.b.Aggregate(pos, types.VectorOf(types.Bool, len(rows)), types.Qualifier{}, results...)))
}

func (p *program) lowerClip(s *site) *ast.Node {
	if !s.takesBasic(1) {
		return nil
	}
	p.requireStage(s.pos, s.name, 1<<ast.Fragment)
	x := s.args[0]
	below := p.binary(s.pos, ast.OpLess, x, p.filled(s.pos, x.Type, 0))
	if !below.Type.IsScalar() {
		below = p.reduce(s.pos, ast.OpAny, below)
	}
	return p.b.Statement(ast.OpSelect, s.pos, below, p.discard(s.pos), nil)
}

// lowerSnapped takes the low four bits of each offset as a signed number of sixteenths of a pixel.
func (p *program) lowerSnapped(s *site) *ast.Node {
	const spareBits = 28
	offset := p.binary(s.pos, ast.OpShiftLeft, s.args[1], p.b.Int(s.pos, spareBits))
	offset = p.b.ConvertKind(p.binary(s.pos, ast.OpShiftRight, offset, p.b.Int(s.pos, spareBits)), types.Float)
	return p.apply(s.pos, s.op, s.args[0], p.binary(s.pos, ast.OpMul, offset, p.scalarLike(s.pos, offset, 1.0/16)))
}

func (p *program) lowerCountLanes(s *site) *ast.Node {
	return p.b.Intrinsic(s.pos, s.op, s.result, p.b.Intrinsic(s.pos, ast.OpSubgroupBallot, fixedType('q'), s.args...))
}

func (p *program) lowerNonUniform(s *site) *ast.Node {
	if s.args[0].IsConstant() {
		return s.args[0]
	}
	n := p.b.Node(s.op, s.pos, s.result, s.args...)
	n.Qual.Flags = types.NonUniform
	return n
}

func (p *program) lowerPrintf(s *site) *ast.Node {
	if len(s.args) == 0 || s.args[0].Op != ast.OpString ||
		slices.ContainsFunc(s.args[1:], func(arg *ast.Node) bool { return !arg.Type.IsScalarOrVector() }) {
		return nil
	}
	return p.b.Statement(s.op, s.pos, s.args...)
}
