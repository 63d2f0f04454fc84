package lower

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A site is one call of an intrinsic, with its arguments converted.
type site struct {
	*Intrinsic
	pos    source.Pos
	result *types.Type
	args   []*ast.Node

	typeArgs []Argument
	kind     types.Kind // as which an atomic operation takes the words of a byte-address buffer
}

// CallIntrinsic makes the one member of the family that suits the arguments.
func (p *Program) CallIntrinsic(pos source.Pos, in *Intrinsic, typeArgs []Argument, args []*ast.Node) *ast.Node {
	s := Keep(&p.siteSlab, site{Intrinsic: in, pos: pos, args: args, typeArgs: typeArgs})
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
		return p.Errorf(pos, "no '%s' takes %s", in.name, p.ArgumentTypes(args))
	}
	switch op := in.op; {
	case op.IsDerivative():
		p.requireDerivatives(pos, in.name)
	case op.IsInterpolation():
		p.RequireStage(pos, in.name, 1<<ast.Fragment)
	case op.IsSubgroup() && p.Opts.Target.Client == ast.Vulkan && !p.Opts.Target.AtLeastSPIRV(3):
		p.errorIfReached(pos, "'"+in.name+"' needs Vulkan 1.1 or later as the target")
	}
	if strings.HasPrefix(in.name, "vk::") {
		return n
	}
	if n = p.asDeclared(in, n, args); len(args) > 0 && strings.IndexByte("TVBIUF", in.signature[0]) >= 0 {
		n = p.keepVector1(n, args[0].Type)
	}
	return p.Rounded(p.Meet(n, args...))
}

// adaptArguments gives the literals among the generic arguments the kind of the others.
func (p *Program) adaptArguments(s *site) {
	if p.Rules.Literals != FlexibleLiterals {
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
	p.AdaptAll(s.args[first:end])
}

// asDeclared converts the result of the intrinsics whose instruction gives another kind than HLSL's.
func (p *Program) asDeclared(in *Intrinsic, n *ast.Node, args []*ast.Node) *ast.Node {
	switch {
	case !n.Type.IsScalarOrVector() && (!p.Rules.OwnTypes || !n.Type.IsMatrix()):
	case in.op == ast.OpFrexp && p.Rules.OwnTypes && args[0].Type.Kind == types.Float16:
		return p.B.ConvertKind(n, types.Float16)
	case in.op == ast.OpSign:
		return p.B.ConvertKind(n, types.Int)
	case in.op == ast.OpBitCount || in.op == ast.OpBitfieldReverse, p.Rules.OwnTypes && (in.op == ast.OpFindMSB || in.op == ast.OpFindLSB):
		return p.B.ConvertKind(n, types.IntegerKind(n.Type.Kind.Bits(), false))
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
	case s.name == "dst":
		t = types.VectorOf(met, 4)
	case t.IsScalarOrVector1() || s.name == "lit":
		t = types.Of(met)
	}
	return t.WithKind(s.kinds.nearest(met)), met
}

// nearest returns the kind of the set that k converts to best.
func (set kindSet) nearest(k types.Kind) types.Kind {
	best := types.Invalid
	for candidate := types.Bool; candidate <= types.Double; candidate++ {
		narrows := candidate.Bits() < min(k.Bits(), 32) && set&bits32 != 0 || candidate.Bits() == 64 && k.Bits() < 64 && set != doubles
		if set&(1<<candidate) != 0 && !narrows && (best == types.Invalid || KindDistance(k, candidate) < KindDistance(k, best)) {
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

// forbids reports whether the documents let no argument of a kind convert to those of the intrinsic.
func (s *site) forbids(k types.Kind) bool {
	switch {
	case s.kinds&(1<<k) != 0:
		return false
	case s.name == "fma" || s.kinds == bits16: // Microsoft's reference allows only doubles, or 16 bits, which a literal can be
		return slices.ContainsFunc(s.args, func(arg *ast.Node) bool { return FlavorOf(arg) != LiteralFlavor })
	case s.op.IsSubgroup() && s.kinds == integers: // the <int_type> of Shader Models 6.0 and 6.5
		return k.IsFloat()
	}
	return strings.HasPrefix(s.name, "as") && s.kinds&^floats != 0 && k != types.Bool // it would reinterpret other bits than those given
}

// callGeneric converts the arguments by the signature, or returns nil if they do not fit.
func (p *Program) callGeneric(s *site) *ast.Node {
	params := s.signature[2:]
	if len(params) != len(s.args) {
		return nil
	}
	generic, met := s.genericType()
	if generic == nil {
		return nil
	}
	if p.Rules.Strict && s.forbids(met) {
		return nil
	}
	var t transfer
	args := p.NodeSlab.Clone(s.args)
	for i, arg := range args {
		to := instantiate(params[i], generic)
		switch {
		case params[i] == 'O' && IsConvertible(to, arg.Type):
			args[i] = p.outArgument(&t, s.pos, arg, to, false)
			continue
		case params[i] == 'O' || !IsConvertible(arg.Type, to):
			return nil
		case params[i] == 'L' && arg.Type.Components() == 1:
			to = types.Of(to.Kind)
		}
		if isGeneric(params[i]) {
			arg = p.B.ConvertKind(arg, met)
		}
		args[i] = p.argument(arg, to)
	}
	if ast.AnyInvalid(args...) {
		return p.B.Invalid(s.pos)
	}
	s.args, s.result = args, instantiate(s.signature[0], generic)
	return p.complete(&t, s.pos, p.lowerByShape(s))
}

// lowerByShape works row by row on matrices, which few SPIR-V instructions take.
func (p *Program) lowerByShape(s *site) *ast.Node {
	apply := s.lower
	if apply == nil {
		apply = (*Program).lowerPlain
	}
	if !s.result.IsMatrix() {
		return apply(p, s)
	}
	return p.byRow(s.pos, s.args, func(rows []*ast.Node) *ast.Node {
		return apply(p, &site{Intrinsic: s.Intrinsic, pos: s.pos, result: s.result.Element(), args: rows})
	})
}

func (p *Program) lowerPlain(s *site) *ast.Node {
	return p.intrinsic(s.pos, s.op, s.result, s.args...)
}

// intrinsic counts what it folds, since an elementary function takes long for its few tokens.
func (p *Program) intrinsic(pos source.Pos, op ast.Op, result *types.Type, args ...*ast.Node) *ast.Node {
	if p.Rules.roundConstants && p.Current != nil && result.Kind == types.Float16 { // a device rounds each step, which shows at 16 bits
		return p.B.Node(op, pos, result, args...)
	}
	if n := p.foldBits(pos, op, result, args); n != nil {
		return n
	}
	n := p.B.Intrinsic(pos, op, result, args...)
	p.charge(pos, len(n.Values))
	return n
}

// apply returns an operation whose result has the type of its first argument.
func (p *Program) apply(pos source.Pos, op ast.Op, args ...*ast.Node) *ast.Node {
	return p.intrinsic(pos, op, args[0].Type, args...)
}

// takesBasic reports whether the call has n arguments, all scalars, vectors or matrices.
func (s *site) takesBasic(n int) bool {
	return len(s.args) == n && !slices.ContainsFunc(s.args, func(arg *ast.Node) bool { return !arg.Type.IsBasic() })
}

// eachComponent builds a result from one function applied to the components of the arguments.
func (p *Program) eachComponent(s *site, apply func(components []*ast.Node) *ast.Node) *ast.Node {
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
	return p.then(s.pos, before, p.B.Aggregate(s.pos, s.result.WithKind(results[0].Type.Kind), types.Qualifier{}, results...))
}

func (p *Program) lowerEachComponent(s *site) *ast.Node {
	return p.eachComponent(s, func(c []*ast.Node) *ast.Node {
		return p.B.Intrinsic(s.pos, s.op, types.Of(s.result.Kind), c...)
	})
}

func (p *Program) lowerOperator(s *site) *ast.Node {
	if !s.takesBasic(2) {
		return nil
	}
	var before steps
	if p.Rules.ShortCircuit && !s.args[1].IsConstant() { // unlike its operator, it evaluates both
		s.args[0], s.args[1] = p.save(&before, s.pos, "left", s.args[0]), p.save(&before, s.pos, "right", s.args[1])
	}
	return p.then(s.pos, before, p.Binary(s.pos, s.op, s.args[0], s.args[1]))
}

func (p *Program) lowerSelect(s *site) *ast.Node {
	if len(s.args) != 3 {
		return nil
	}
	n := p.Choose(s.pos, s.args[0], s.args[1], s.args[2])
	if n.Op == ast.OpSelect && !slices.Contains(s.args, n) {
		n.Detail = &ast.Detail{NoShortCircuit: true}
	}
	return n
}

func (p *Program) lowerReduction(s *site) *ast.Node {
	if !s.takesBasic(1) {
		return nil
	}
	return p.reduce(s.pos, s.op, s.args[0])
}

// reduce returns any(n) or all(n).
func (p *Program) reduce(pos source.Pos, op ast.Op, n *ast.Node) *ast.Node {
	if !n.Type.IsMatrix() {
		t := n.Type.WithKind(types.Bool)
		if t.IsScalarOrVector1() {
			t = types.BoolType
		}
		return p.B.Intrinsic(pos, op, types.BoolType, p.argument(n, t))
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
	return p.then(pos, s, p.reduce(pos, op, p.B.Aggregate(pos, types.VectorOf(types.Bool, len(rows)), types.Qualifier{}, results...)))
}

func (p *Program) lowerClip(s *site) *ast.Node {
	if !s.takesBasic(1) {
		return nil
	}
	p.RequireStage(s.pos, s.name, 1<<ast.Fragment)
	x := s.args[0]
	below := p.Binary(s.pos, ast.OpLess, x, p.filled(s.pos, x.Type, 0))
	if !below.Type.IsScalar() {
		below = p.reduce(s.pos, ast.OpAny, below)
	}
	return p.B.Statement(ast.OpSelect, s.pos, below, p.Discard(s.pos), nil)
}

// lowerSnapped takes the low four bits of each offset as a signed number of sixteenths of a pixel.
func (p *Program) lowerSnapped(s *site) *ast.Node {
	const spareBits = 28
	offset := p.Binary(s.pos, ast.OpShiftLeft, s.args[1], p.B.Int(s.pos, spareBits))
	offset = p.B.ConvertKind(p.Binary(s.pos, ast.OpShiftRight, offset, p.B.Int(s.pos, spareBits)), types.Float)
	return p.apply(s.pos, s.op, s.args[0], p.Binary(s.pos, ast.OpMul, offset, p.ScalarLike(s.pos, offset, 1.0/16)))
}

func (p *Program) lowerCountLanes(s *site) *ast.Node {
	return p.B.Intrinsic(s.pos, s.op, s.result, p.B.Intrinsic(s.pos, ast.OpSubgroupBallot, fixedType('q'), s.args...))
}

func (p *Program) lowerNonUniform(s *site) *ast.Node {
	if s.args[0].IsConstant() {
		return s.args[0]
	}
	n := p.B.Node(s.op, s.pos, s.result, s.args...)
	n.Qual.Flags = types.NonUniform
	return n
}

func (p *Program) lowerPrintf(s *site) *ast.Node {
	if len(s.args) == 0 || s.args[0].Op != ast.OpString ||
		slices.ContainsFunc(s.args[1:], func(arg *ast.Node) bool { return !arg.Type.IsScalarOrVector() }) {
		return nil
	}
	return p.B.Statement(s.op, s.pos, s.args...)
}

// KindDistance counts the steps between two kinds in the order of their conversion ranks ([Conv.rank]), where the
// floats follow the integers. Staying among the integers or the floats, and at one width, is nearer than any step.
func KindDistance(from, to types.Kind) int {
	const kinds = int(types.Double - types.Bool)
	d := 2 * max(int(from)-int(to), int(to)-int(from))
	if to > from {
		d++ // of two that are equally far, the lower
	}
	if from.IsFloat() != to.IsFloat() {
		return d + 4*kinds
	}
	if from.Bits() != to.Bits() || from == types.Bool != (to == types.Bool) {
		d += 2
	}
	return d
}

// TakesKinds reports whether the intrinsic takes that many arguments, and converts none to another kind.
func (in *Intrinsic) TakesKinds(args []*ast.Node) bool {
	count := len(in.signature) - len("T:")
	if in.name == "mul" {
		count = 2
	}
	return len(args) == count && !slices.ContainsFunc(args, func(arg *ast.Node) bool {
		return !arg.Type.IsBasic() || arg.Type.Kind != args[0].Type.Kind || in.kinds&(1<<arg.Type.Kind) == 0
	})
}

// Discard keeps the invocation as a helper where every device can, since Direct3D's derivatives stay defined after it.
func (p *Program) Discard(pos source.Pos) *ast.Node {
	if p.Rules.demotes && p.Opts.Target.AtLeastSPIRV(6) {
		return p.B.Statement(ast.OpDemote, pos)
	}
	return p.B.Statement(ast.OpDiscard, pos)
}
