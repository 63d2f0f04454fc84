package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// texelParams returns the parameters that pick a texel of an image.
func (x *expander) texelParams(s types.SamplerType) []slot {
	flags := atomicMemory
	switch x.op {
	case ast.OpImageLoad, ast.OpImageLoadLod, ast.OpSparseImageLoad, ast.OpSparseImageLoadLod:
		flags |= types.NonWritable
	case ast.OpImageStore, ast.OpImageStoreLod:
		flags |= types.NonReadable
	}
	params := append(make([]slot, 0, 10), x.samplerSlot(s, flags), vectorSlot(types.Int, min(coordinates(s), 3)))
	if s.MS {
		params = append(params, intSlot())
	}
	return params
}

func (x *expander) addImageAccess(s types.SamplerType) {
	sparse := x.op == ast.OpSparseImageLoad || x.op == ast.OpSparseImageLoadLod
	withLod := x.op == ast.OpImageLoadLod || x.op == ast.OpImageStoreLod || x.op == ast.OpSparseImageLoadLod
	if withLod && !hasLevels(s) || sparse && (s.Dim == types.Dim1D || s.Dim == types.DimBuffer) {
		return
	}
	params, texel := x.texelParams(s), vectorSlot(s.Texel, 4)
	if withLod {
		params = append(params, intSlot())
	}
	if x.op == ast.OpImageStore || x.op == ast.OpImageStoreLod {
		x.add(slot{typ: types.VoidType}, append(params, texel)...)
		return
	}
	if x.isES() {
		texel.qual.Precision = types.High
	}
	result, params := resultOf(texel, sparse, params)
	x.add(result, params...)
}

func (x *expander) addImageAtomic(s types.SamplerType) {
	data := vectorSlot(s.Texel, 1)
	if s.Texel.IsFloat() {
		x.addFloatImageAtomic(s)
		return
	}
	if x.obeysPrecision() {
		data.qual.Precision = types.High
	}
	x.addAtomicForms(s, data)
}

func (x *expander) addFloatImageAtomic(s types.SamplerType) {
	switch x.op {
	case ast.OpImageAtomicAnd, ast.OpImageAtomicOr, ast.OpImageAtomicXor, ast.OpImageAtomicCompSwap:
		return
	case ast.OpImageAtomicLoad, ast.OpImageAtomicStore:
	default:
		for n := 2; n <= 4 && x.since(0, 430); n += 2 {
			halves := vectorSlot(types.Float16, n)
			x.add(halves, append(x.texelParams(s), halves)...)
		}
	}
	switch {
	case s.Texel == types.Float16:
	case x.since(0, 450):
		x.addAtomicForms(s, floatSlot())
	case x.isES() && x.op == ast.OpImageAtomicExchange:
		x.add(floatSlot(), append(x.texelParams(s), floatSlot())...)
	}
}

// addAtomicForms adds the overloads with and without a scope and semantics.
func (x *expander) addAtomicForms(s types.SamplerType, data slot) {
	params := x.texelParams(s)
	switch x.op {
	case ast.OpImageAtomicLoad:
		if s.Texel.IsFloat() {
			params[0].qual.Flags |= types.NonWritable
		}
		x.add(data, append(params, intSlot(), intSlot(), intSlot())...)
	case ast.OpImageAtomicStore:
		if s.Texel.IsFloat() {
			params[0].qual.Flags |= types.NonReadable
		}
		x.add(slot{typ: types.VoidType}, append(params, data, intSlot(), intSlot(), intSlot())...)
	case ast.OpImageAtomicCompSwap:
		x.add(data, append(params, data, data)...)
		x.add(data, append(params, data, data, intSlot(), intSlot(), intSlot(), intSlot(), intSlot())...)
	default:
		x.add(data, append(params, data)...)
		x.add(data, append(params, data, intSlot(), intSlot(), intSlot())...)
	}
}
