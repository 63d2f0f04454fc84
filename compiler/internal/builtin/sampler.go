package builtin

// The signatures of texture and image functions follow from two things: the
// type of the sampler, and the features that the op names.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// shapes lists the forms that a texture can have.
var shapes = [...]struct {
	types.SamplerType
	es, desktop int16
	shadow      bool // it also has a depth comparison form
}{
	{types.SamplerType{Dim: types.Dim2D}, 300, 130, true},
	{types.SamplerType{Dim: types.DimCube}, 300, 130, true},
	{types.SamplerType{Dim: types.Dim2D, Arrayed: true}, 300, 130, true},
	{types.SamplerType{Dim: types.Dim3D}, 300, 130, false},
	{types.SamplerType{Dim: types.DimCube, Arrayed: true}, 310, 130, true},
	{types.SamplerType{Dim: types.Dim1D}, 0, 130, true},
	{types.SamplerType{Dim: types.Dim1D, Arrayed: true}, 0, 130, true},
	{types.SamplerType{Dim: types.DimRect}, 0, 130, true},
	{types.SamplerType{Dim: types.DimBuffer}, 310, 140, false},
	{types.SamplerType{Dim: types.Dim2D, MS: true}, 310, 140, false},
	{types.SamplerType{Dim: types.Dim2D, MS: true, Arrayed: true}, 310, 140, false},
}

var texelKinds = [...]types.Kind{types.Float, types.Int, types.Uint, types.Float16, types.Int64, types.Uint64}

func (x *expander) expandSamplers() {
	isImage := x.op.IsImageAccess() || x.op == ast.OpImageQuerySize || x.op == ast.OpImageQuerySamples
	samplerless := x.Target.Client == ast.Vulkan &&
		(x.op.Sampling().Has(ast.SampleFetch) || x.op.IsImageQuery() && x.op != ast.OpTextureQueryLod)
	for _, texel := range texelKinds {
		for _, shape := range shapes {
			s := shape.SamplerType
			s.Texel = texel
			if isImage {
				s.Class = types.Image
			}
			if !x.since(shape.es, shape.desktop) || !x.hasSampler(s) {
				continue
			}
			x.expandSampler(s)
			if shadow := s; !isImage && shape.shadow && texel.IsFloat() {
				shadow.Shadow = true
				x.expandSampler(shadow)
			}
			if !isImage && samplerless {
				s.Class = types.Texture
				x.expandSampler(s)
			}
		}
	}
}

func (e Env) hasSampler(s types.SamplerType) bool {
	switch {
	case s.Texel == types.Float16:
		return e.since(0, 450)
	case s.Texel.Bits() == 64:
		return s.Class == types.Image && e.since(310, 420)
	case s.Class == types.Image && s.MS && e.isES():
		return false
	default:
		return s.Dim != types.DimRect || s.Texel == types.Float || e.Version >= 140
	}
}

func (x *expander) expandSampler(s types.SamplerType) {
	switch features := x.op.Sampling(); {
	case len(x.only) > 0 && x.only[0].Type.Sampler != s:
	case x.op.IsImageQuery():
		x.addQuery(s)
	case x.op.IsImageAtomic():
		x.addImageAtomic(s)
	case x.op.IsImageAccess():
		x.addImageAccess(s)
	case !x.op.IsSampling():
		x.addFragmentFetch(s)
	case !allows(s, features), features&(ast.SampleClamp|ast.SampleGrad) == ast.SampleClamp && !x.hasDerivatives():
	case features.Has(ast.SampleFetch):
		x.addFetch(s, features)
	default:
		add := x.addSample
		if features.Has(ast.SampleGather) {
			add = x.addGather
		}
		add(s, features, types.Float)
		if s.Texel == types.Float16 {
			add(s, features, types.Float16)
		}
	}
}

// allows reports whether a sampler can be read with all of the features.
func allows(s types.SamplerType, features ast.Sampling) bool {
	const offsets = ast.SampleOffset | ast.SampleOffsets
	var barred ast.Sampling
	switch s.Dim {
	case types.Dim1D:
		barred = ast.SampleGather | ast.SampleSparse
	case types.Dim3D:
		barred = ast.SampleGather
	case types.DimCube:
		barred = ast.SampleProj | ast.SampleFetch | offsets
	case types.DimRect:
		barred = ast.SampleLod
	case types.DimBuffer:
		barred = ast.SampleSparse | offsets
	}
	if s.Arrayed {
		barred |= ast.SampleProj
	}
	if s.MS {
		barred |= offsets
	}
	if s.Shadow {
		barred |= ast.SampleFetch
		if features.Has(ast.SampleGather) || comparesApart(s) {
			barred |= ast.SampleLod
		}
	}
	if s.Dim != types.Dim2D || s.Shadow || s.Texel == types.Float16 {
		barred |= ast.SamplePattern
	}
	return !features.Has(barred) && (features.Has(ast.SampleFetch) || !s.MS && s.Dim != types.DimBuffer)
}

// comparesApart reports whether the coordinates fill three components before the depth reference.
func comparesApart(s types.SamplerType) bool { return coordinates(s) >= 3 }

func coordinates(s types.SamplerType) int {
	if s.Arrayed {
		return s.Dim.Coordinates() + 1
	}
	return s.Dim.Coordinates()
}

func hasLevels(s types.SamplerType) bool {
	return !s.MS && s.Dim != types.DimRect && s.Dim != types.DimBuffer
}

func vectorSlot(k types.Kind, n int) slot { return slot{typ: types.VectorOf(k, n)} }

func intSlot() slot   { return vectorSlot(types.Int, 1) }
func floatSlot() slot { return vectorSlot(types.Float, 1) }

func (x *expander) samplerSlot(s types.SamplerType, flags types.Flags) slot {
	p := slot{typ: types.SamplerOf(s), qual: types.Qualifier{Flags: flags}}
	if x.isES() && s.Class != types.Image && s.Texel == types.Float && !s.Arrayed && !s.Shadow && !s.MS &&
		(s.Dim == types.Dim2D || s.Dim == types.DimCube) {
		p.qual.Precision = types.Low
	}
	return p
}

// resultOf returns the result of a read and its parameters, which for a sparse read gain the texel.
func resultOf(texel slot, sparse bool, params []slot) (slot, []slot) {
	if !sparse {
		return texel, params
	}
	texel.qual.Storage = types.ParamOut
	return intSlot(), append(params, texel)
}

// hasDerivatives reports whether the stage can choose a level of detail by itself.
func (e Env) hasDerivatives() bool { return (fragment | compute).Has(e.Stage) }

// addSample adds the overloads whose coordinates are of the given kind.
func (x *expander) addSample(s types.SamplerType, features ast.Sampling, kind types.Kind) {
	n, reference := coordinates(s), false
	if s.Shadow {
		n = max(n, 2) + 1
	}
	if features.Has(ast.SampleProj) {
		n++
	}
	if s.Shadow && (n > 4 || kind == types.Float16) {
		n, reference = n-1, true
	}
	x.addSampleAt(s, features, vectorSlot(kind, n), reference)
	if features.Has(ast.SampleProj) && n < 4 && !s.Shadow {
		x.addSampleAt(s, features, vectorSlot(kind, 4), false)
	}
}

func (x *expander) addSampleAt(s types.SamplerType, features ast.Sampling, at slot, reference bool) {
	var room [8]slot
	kind := at.typ.Kind
	params := append(room[:0], x.samplerSlot(s, 0), at)
	if reference {
		params = append(params, floatSlot())
	}
	if features.Has(ast.SampleLod) {
		params = append(params, vectorSlot(kind, 1))
	}
	if gradient := vectorSlot(kind, s.Dim.Coordinates()); features.Has(ast.SampleGrad) {
		params = append(params, gradient, gradient)
	}
	if features.Has(ast.SampleOffset) {
		params = append(params, vectorSlot(types.Int, s.Dim.Coordinates()))
	}
	if features.Has(ast.SampleClamp) {
		params = append(params, vectorSlot(kind, 1))
	}
	texel := vectorSlot(s.Texel, 4)
	if s.Shadow {
		texel = vectorSlot(s.Texel, 1)
	}
	result, params := resultOf(texel, features.Has(ast.SampleSparse), params)
	x.add(result, params...)

	if s.Shadow && s.Arrayed && comparesApart(s) {
		return
	}
	if x.hasDerivatives() && hasLevels(s) && !features.Has(ast.SampleLod|ast.SampleGrad) {
		x.add(result, append(params, vectorSlot(kind, 1))...) // with a bias
	}
}

func (x *expander) addGather(s types.SamplerType, features ast.Sampling, kind types.Kind) {
	var room [8]slot
	params := append(room[:0], x.samplerSlot(s, 0), vectorSlot(kind, coordinates(s)))
	if s.Shadow {
		params = append(params, floatSlot())
	}
	if features.Has(ast.SampleLod) {
		params = append(params, vectorSlot(kind, 1))
	}
	if offset := vectorSlot(types.Int, 2); features.Has(ast.SampleOffset) {
		params = append(params, offset)
	} else if features.Has(ast.SampleOffsets) {
		params = append(params, slot{typ: types.ArrayOf(offset.typ, types.Length{N: 4})})
	}
	result, params := resultOf(vectorSlot(s.Texel, 4), features.Has(ast.SampleSparse), params)
	x.add(result, params...)
	if s.Shadow {
		return
	}
	params = append(params, intSlot()) // the component
	x.add(result, params...)
	if (fragment | workgroups).Has(x.Stage) && x.since(0, 450) && hasLevels(s) && !features.Has(ast.SampleLod|ast.SamplePattern) {
		x.add(result, append(params, vectorSlot(kind, 1))...) // with a bias
	}
}

func (x *expander) addFetch(s types.SamplerType, features ast.Sampling) {
	var room [8]slot
	params := append(room[:0], x.samplerSlot(s, 0), vectorSlot(types.Int, coordinates(s)))
	if s.MS || hasLevels(s) {
		params = append(params, intSlot())
	}
	if features.Has(ast.SampleOffset) {
		params = append(params, vectorSlot(types.Int, s.Dim.Coordinates()))
	}
	result, params := resultOf(vectorSlot(s.Texel, 4), features.Has(ast.SampleSparse), params)
	x.add(result, params...)
}

func (x *expander) addFragmentFetch(s types.SamplerType) {
	sampler, at := x.samplerSlot(s, 0), vectorSlot(types.Int, coordinates(s))
	switch index := vectorSlot(types.Uint, 1); {
	case !s.MS || s.Texel == types.Float16:
	case x.op == ast.OpFragmentMaskFetch:
		x.add(index, sampler, at)
	default:
		x.add(vectorSlot(s.Texel, 4), sampler, at, index)
	}
}

func (x *expander) addQuery(s types.SamplerType) {
	sampler := x.samplerSlot(s, 0)
	if s.Class == types.Image {
		sampler.qual.Flags = atomicMemory | types.NonWritable | types.NonReadable
	}
	n := coordinates(s)
	if s.Dim == types.DimCube {
		n--
	}
	size := vectorSlot(types.Int, n)
	if x.isES() {
		size.qual.Precision = types.High
	}
	switch {
	case x.op == ast.OpTextureQuerySize && hasLevels(s):
		x.add(size, sampler, intSlot())
	case x.op == ast.OpTextureQuerySize || x.op == ast.OpImageQuerySize:
		x.add(size, sampler)
	case x.op == ast.OpTextureQueryLevels && hasLevels(s),
		(x.op == ast.OpTextureQuerySamples || x.op == ast.OpImageQuerySamples) && s.MS:
		x.add(intSlot(), sampler)
	case x.op == ast.OpTextureQueryLod && hasLevels(s):
		x.add(vectorSlot(types.Float, 2), sampler, vectorSlot(types.Float, s.Dim.Coordinates()))
		if s.Texel == types.Float16 && x.Stage == ast.Fragment {
			x.add(vectorSlot(types.Float, 2), sampler, vectorSlot(types.Float16, s.Dim.Coordinates()))
		}
	}
}
