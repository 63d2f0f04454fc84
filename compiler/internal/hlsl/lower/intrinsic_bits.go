package lower

import (
	"math"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file spells out the intrinsics on bits and packed bytes. Vulkan has the first for 32 bits only.

// lowerBits is countbits, firstbithigh, firstbitlow or reversebits.
func (p *Program) lowerBits(s *site) *ast.Node {
	x, pos := s.args[0], s.pos
	if x.Type.Kind.Bits() == 32 {
		return p.lowerPlain(s)
	}
	unsigned := p.B.ConvertKind(x, types.IntegerKind(x.Type.Kind.Bits(), false))
	switch {
	case x.Type.Kind.Bits() == 64:
		return p.lowerWideBits(s)
	case s.op == ast.OpFindMSB:
		return p.apply(pos, s.op, p.B.ConvertKind(x, types.IntegerKind(32, x.Type.Kind.IsSigned())))
	case s.op == ast.OpBitfieldReverse:
		reversed := p.apply(pos, s.op, p.B.ConvertKind(unsigned, types.Uint))
		return p.B.ConvertKind(p.Binary(pos, ast.OpShiftRight, reversed, p.B.Uint(pos, 16)), unsigned.Type.Kind)
	}
	return p.apply(pos, s.op, p.B.ConvertKind(unsigned, types.Uint))
}

func (p *Program) lowerWideBits(s *site) *ast.Node {
	var before steps
	x, pos, half := p.share(&before, s.args[0]), s.pos, p.B.Uint(s.pos, 32)
	if s.op == ast.OpFindMSB && x.Type.Kind.IsSigned() { // the first bit that differs from the sign
		x = p.save(&before, pos, "magnitude", p.Binary(pos, ast.OpXor, x, p.Binary(pos, ast.OpShiftRight, x, p.B.Uint(pos, 63))))
	}
	low := p.save(&before, pos, "low", p.apply(pos, s.op, p.B.ConvertKind(x, types.Uint)))
	high := p.save(&before, pos, "high", p.apply(pos, s.op, p.B.ConvertKind(p.Binary(pos, ast.OpShiftRight, x, half), types.Uint)))
	var n *ast.Node
	switch raised := p.Binary(pos, ast.OpOr, high, half); s.op { // all ones, for no bit, stays so
	case ast.OpBitCount:
		n = p.Binary(pos, ast.OpAdd, low, high)
	case ast.OpFindLSB:
		n = p.apply(pos, ast.OpMin, low, raised)
	case ast.OpFindMSB:
		n = p.B.ConvertKind(p.apply(pos, ast.OpMax, p.B.ConvertKind(low, types.Int), p.B.ConvertKind(raised, types.Int)), types.Uint)
	default:
		n = p.Binary(pos, ast.OpOr, p.Binary(pos, ast.OpShiftLeft, p.B.ConvertKind(low, types.Uint64), half), p.B.ConvertKind(high, types.Uint64))
	}
	return p.then(pos, before, n)
}

// byteShifts returns uint4(0, 8, 16, 24), or if reversed the other way round.
func (p *Program) byteShifts(pos source.Pos, reversed bool) *ast.Node {
	shifts := []*ast.Node{p.B.Uint(pos, 0), p.B.Uint(pos, 8), p.B.Uint(pos, 16), p.B.Uint(pos, 24)}
	if reversed {
		slices.Reverse(shifts)
	}
	return p.B.Aggregate(pos, fixedType('q'), types.Qualifier{}, shifts...)
}

// unpackBytes returns the bytes of a word, lowest first, as an int4 or a uint4.
func (p *Program) unpackBytes(pos source.Pos, word *ast.Node, signed bool) *ast.Node {
	raised := p.Binary(pos, ast.OpShiftLeft, p.argument(word, fixedType('q')), p.byteShifts(pos, true))
	return p.Binary(pos, ast.OpShiftRight, p.B.ConvertKind(raised, types.IntegerKind(32, signed)), p.B.Uint(pos, 24))
}

// lowerUnpack is one of unpack_s8s16, unpack_s8s32, unpack_u8u16 and unpack_u8u32.
func (p *Program) lowerUnpack(s *site) *ast.Node {
	signed, width := strings.HasPrefix(s.name, "unpack_s"), 32
	if strings.HasSuffix(s.name, "16") {
		width = 16
	}
	return p.B.ConvertKind(p.unpackBytes(s.pos, s.args[0], signed), types.IntegerKind(width, signed))
}

// lowerPack is one of pack_s8, pack_u8, pack_clamp_s8 and pack_clamp_u8.
func (p *Program) lowerPack(s *site) *ast.Node {
	pos, x := s.pos, p.argument(s.args[0], types.VectorOf(types.Int, 4))
	switch s.name {
	case "pack_clamp_s8":
		x = p.apply(pos, ast.OpClamp, x, p.filled(pos, x.Type, math.MinInt8), p.filled(pos, x.Type, math.MaxInt8))
	case "pack_clamp_u8":
		x = p.apply(pos, ast.OpClamp, x, p.filled(pos, x.Type, 0), p.filled(pos, x.Type, math.MaxUint8))
	}
	var before steps
	bytes := p.Binary(pos, ast.OpAnd, p.B.ConvertKind(x, types.Uint), p.B.Uint(pos, math.MaxUint8))
	placed := p.save(&before, pos, "bytes", p.Binary(pos, ast.OpShiftLeft, bytes, p.byteShifts(pos, false)))
	word := p.part(pos, placed, 0)
	for i := 1; i < placed.Type.Parts(); i++ {
		word = p.Binary(pos, ast.OpOr, word, p.part(pos, placed, i))
	}
	return p.then(pos, before, word)
}

func (p *Program) lowerDot4Add(s *site) *ast.Node {
	signed := s.result.Kind.IsSigned()
	product := p.B.Intrinsic(s.pos, ast.OpDot, s.result, p.unpackBytes(s.pos, s.args[0], signed), p.unpackBytes(s.pos, s.args[1], signed))
	return p.Binary(s.pos, ast.OpAdd, product, s.args[2])
}

func (p *Program) lowerDot2Add(s *site) *ast.Node {
	pair := types.VectorOf(types.Float, 2)
	product := p.B.Intrinsic(s.pos, ast.OpDot, s.result, p.argument(s.args[0], pair), p.argument(s.args[1], pair))
	return p.Binary(s.pos, ast.OpAdd, product, s.args[2])
}

// lowerAddUint64 adds one or two pairs of words, each a low and a high one.
func (p *Program) lowerAddUint64(s *site) *ast.Node {
	if s.result.Components()%2 != 0 {
		return nil
	}
	var before steps
	a := p.share(&before, s.args[0])
	sum := p.save(&before, s.pos, "sum", p.Binary(s.pos, ast.OpAdd, a, s.args[1]))
	for i := 0; i < sum.Type.Parts(); i += 2 {
		carry := p.Binary(s.pos, ast.OpLess, p.part(s.pos, sum, i), p.part(s.pos, a, i))
		p.add(&before, p.Store(s.pos, ast.OpAddAssign, p.part(s.pos, sum, i+1), carry))
	}
	return p.then(s.pos, before, sum)
}
