package glsl

// This file reads the names of sampler, texture and image types. There are
// hundreds, so a name is taken apart when it is met, and no table lists them.

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var (
	image64      = availability{gate: with(ext.EXT_shader_image_int64)}
	halfTexel    = availability{gate: with(ext.AMD_gpu_shader_half_float_fetch)}
	external     = availability{gate: with(ext.OES_EGL_image_external, ext.OES_EGL_image_external_essl3)}
	yuv          = availability{gate: with(ext.EXT_YUV_target)}
	everywhere   = availability{gate: always}
	since130     = availability{gate: since(300, 130)}
	desktop130   = availability{since(0, 130), sinceES300}
	sampler1D    = availability{desktopOnly, always}
	samplerRect  = availability{since(0, 140, ext.ARB_texture_rectangle), always}
	samplerMS    = availability{since(310, 150, ext.ARB_texture_multisample), sinceES300}
	array1D      = availability{since(0, 130, ext.EXT_texture_array), sinceES300}
	array2D      = availability{gate: since(300, 130, ext.EXT_texture_array)}
	arrayMS      = availability{since(320, 150, ext.ARB_texture_multisample, ext.OES_texture_storage_multisample_2d_array), sinceES300}
	commonImage  = availability{since(310, 420, ext.ARB_shader_image_load_store), since(300, 130)}
	desktopImage = availability{since(0, 420, ext.ARB_shader_image_load_store), since(300, 130)}
	laterImage   = availability{since(0, 420, ext.ARB_shader_image_load_store), since(310, 0)}
	arrayCube    = availability{
		since(320, 400, ext.ARB_texture_cube_map_array, ext.EXT_texture_cube_map_array, ext.OES_texture_cube_map_array, ext.ARB_gpu_shader5, ext.NV_gpu_shader5),
		always,
	}
)

// A samplerShape is the part of a name after sampler, texture or image.
type samplerShape struct {
	name        string
	dim         types.Dim
	arrayed, ms bool

	float, integer, shadow *availability // of the combined samplers; shadow may be nil
	image                  *availability
}

var samplerShapes = [...]samplerShape{
	{"2D", types.Dim2D, false, false, &everywhere, &since130, &availability{since(300, anyDesktop, ext.EXT_shadow_samplers), always}, &commonImage},
	{"3D", types.Dim3D, false, false, &availability{since(300, anyDesktop, ext.OES_texture_3D), always}, &since130, nil, &commonImage},
	{"Cube", types.DimCube, false, false, &everywhere, &since130, &since130, &commonImage},
	{"1D", types.Dim1D, false, false, &sampler1D, &desktop130, &sampler1D, &desktopImage},
	{"2DRect", types.DimRect, false, false, &samplerRect, &availability{since(0, 140), sinceES300}, &samplerRect, &desktopImage},
	{"1DArray", types.Dim1D, true, false, &array1D, &desktop130, &array1D, &desktopImage},
	{"2DArray", types.Dim2D, true, false, &array2D, &since130, &array2D, &commonImage},
	{"2DMS", types.Dim2D, false, true, &samplerMS, &samplerMS, nil, &laterImage},
	{"2DMSArray", types.Dim2D, true, true, &arrayMS, &arrayMS, nil, &laterImage},
	{
		"CubeArray", types.DimCube, true, false, &arrayCube, &arrayCube, &arrayCube,
		&availability{since(320, 420, ext.ARB_shader_image_load_store, ext.EXT_texture_cube_map_array, ext.OES_texture_cube_map_array), since(310, 0)},
	},
	{
		"Buffer", types.DimBuffer, false, false,
		&availability{since(320, 130, ext.EXT_texture_buffer, ext.OES_texture_buffer), sinceES300},
		&availability{since(320, 140, ext.EXT_texture_buffer, ext.OES_texture_buffer), sinceES300},
		nil,
		&availability{since(320, 420, ext.ARB_shader_image_load_store, ext.EXT_texture_buffer, ext.OES_texture_buffer), since(300, 130)},
	},
}

var (
	texelKinds     = [...]types.Kind{types.Float, types.Int, types.Uint, types.Float16, types.Int64, types.Uint64}
	samplerClasses = [...]struct {
		name  string
		class types.SamplerClass
	}{
		{"sampler", types.Combined}, {"texture", types.Texture}, {"image", types.Image},
		{"subpassInput", types.SubpassInput}, {"attachmentEXT", types.Attachment},
	}
)

// mayBeSampler rules out most names: a class must follow a prefix of no, one or three letters.
func mayBeSampler(name string) bool {
	return len(name) >= len("image2D") && (startsClass(name) || startsClass(name[1:]) || name[2] <= '9')
}

// startsClass reports whether three letters are the first of one of samplerClasses.
func startsClass(s string) bool {
	first := s[:3]
	return first == "sam" || first == "tex" || first == "ima" || first == "sub" || first == "att"
}

// samplerKeyword returns the keyword of a name like usampler2DArray.
func samplerKeyword(name string) (word keyword, ok bool) {
	if !mayBeSampler(name) {
		return word, false
	}
	for _, texel := range &texelKinds {
		rest, ok := strings.CutPrefix(name, texel.Prefix())
		if !ok || !startsClass(rest) {
			continue
		}
		for i := range samplerClasses {
			if class := &samplerClasses[i]; rest[1] == class.name[1] && strings.HasPrefix(rest, class.name) {
				return shapedKeyword(name, types.SamplerType{Class: class.class, Texel: texel}, rest[len(class.name):])
			}
		}
		break
	}
	return word, false
}

// shapedKeyword completes s from the rest of its name.
func shapedKeyword(name string, s types.SamplerType, rest string) (keyword, bool) {
	var a *availability
	switch s.Class {
	case types.SubpassInput, types.Attachment:
		if s.MS = rest == "MS" && s.Class == types.SubpassInput; s.MS || rest == "" {
			a = &everywhere
		}
	default:
		rest, s.Shadow = strings.CutSuffix(rest, "Shadow")
		for i := range samplerShapes {
			if shape := &samplerShapes[i]; shape.name == rest {
				s.Dim, s.Arrayed, s.MS, a = shape.dim, shape.arrayed, shape.ms, shape.availability(s)
				break
			}
		}
	}
	switch isWide := s.Texel.Bits() == 64; {
	case a == nil, isWide && s.Class != types.Image:
		return keyword{}, false
	case isWide:
		a = &image64
	case s.Texel == types.Float16:
		a = &halfTexel
	}
	return samplerTypeKeyword(name, s, a), true
}

func samplerTypeKeyword(name string, s types.SamplerType, a *availability) keyword {
	word := typeKeyword(name, types.SamplerOf(s), a)
	word.vulkan = s.Class != types.Combined && s.Class != types.Image
	return word
}

// availability returns nil if the shape has no type of the class, texel and shadow of s.
func (shape *samplerShape) availability(s types.SamplerType) *availability {
	switch {
	case s.Shadow && (s.Class != types.Combined || s.Texel.IsInteger()):
		return nil
	case s.Shadow:
		return shape.shadow
	case s.Class == types.Texture:
		return &everywhere
	case s.Class == types.Image:
		return shape.image
	case s.Texel.IsInteger():
		return shape.integer
	default:
		return shape.float
	}
}

// irregularSamplers are the names that samplerKeyword does not read.
var irregularSamplers = [...]struct {
	name string
	typ  types.SamplerType
	*availability
}{
	{"sampler", types.SamplerType{Class: types.SamplerState, Texel: types.Void}, &everywhere},
	{"samplerShadow", types.SamplerType{Class: types.SamplerState, Texel: types.Void, Shadow: true}, &everywhere},
	{"samplerExternalOES", types.SamplerType{Texel: types.Float, Dim: types.Dim2D, External: true}, &external},
	{"__samplerExternal2DY2YEXT", types.SamplerType{Texel: types.Float, Dim: types.Dim2D, YUV: true}, &yuv},
}

// samplerNames yields every name that samplerKeyword reads, among others, for suggestions.
func samplerNames(yield func(string) bool) {
	for _, texel := range texelKinds {
		for _, class := range samplerClasses {
			stem := texel.Prefix() + class.name
			for i := range samplerShapes {
				if name := stem + samplerShapes[i].name; !yield(name) || !yield(name+"Shadow") {
					return
				}
			}
			if !yield(stem) || !yield(stem+"MS") {
				return
			}
		}
	}
}
