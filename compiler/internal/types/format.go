package types

import "github.com/go-shadergen/shadergen/compiler/spirv"

// A Format is the texel format of an image.
type Format uint8

const (
	NoFormat Format = iota
	FormatRgba32f
	FormatRgba16f
	FormatR32f
	FormatRgba8
	FormatRgba8Snorm
	FormatRg32f
	FormatRg16f
	FormatR11fG11fB10f
	FormatR16f
	FormatRgba16
	FormatRgb10A2
	FormatRg16
	FormatRg8
	FormatR16
	FormatR8
	FormatRgba16Snorm
	FormatRg16Snorm
	FormatRg8Snorm
	FormatR16Snorm
	FormatR8Snorm
	FormatRgba32i
	FormatRgba16i
	FormatRgba8i
	FormatR32i
	FormatRg32i
	FormatRg16i
	FormatRg8i
	FormatR16i
	FormatR8i
	FormatR64i
	FormatRgba32ui
	FormatRgba16ui
	FormatRgba8ui
	FormatR32ui
	FormatRg32ui
	FormatRg16ui
	FormatRgb10A2ui
	FormatRg8ui
	FormatR16ui
	FormatR8ui
	FormatR64ui
)

var formats = [...]struct {
	name  string
	texel Kind
	inES  bool
	spirv spirv.ImageFormat
}{
	FormatRgba32f:      {"rgba32f", Float, true, spirv.ImageFormatRgba32f},
	FormatRgba16f:      {"rgba16f", Float, true, spirv.ImageFormatRgba16f},
	FormatR32f:         {"r32f", Float, true, spirv.ImageFormatR32f},
	FormatRgba8:        {"rgba8", Float, true, spirv.ImageFormatRgba8},
	FormatRgba8Snorm:   {"rgba8_snorm", Float, true, spirv.ImageFormatRgba8Snorm},
	FormatRg32f:        {"rg32f", Float, false, spirv.ImageFormatRg32f},
	FormatRg16f:        {"rg16f", Float, false, spirv.ImageFormatRg16f},
	FormatR11fG11fB10f: {"r11f_g11f_b10f", Float, false, spirv.ImageFormatR11fG11fB10f},
	FormatR16f:         {"r16f", Float, false, spirv.ImageFormatR16f},
	FormatRgba16:       {"rgba16", Float, false, spirv.ImageFormatRgba16},
	FormatRgb10A2:      {"rgb10_a2", Float, false, spirv.ImageFormatRgb10A2},
	FormatRg16:         {"rg16", Float, false, spirv.ImageFormatRg16},
	FormatRg8:          {"rg8", Float, false, spirv.ImageFormatRg8},
	FormatR16:          {"r16", Float, false, spirv.ImageFormatR16},
	FormatR8:           {"r8", Float, false, spirv.ImageFormatR8},
	FormatRgba16Snorm:  {"rgba16_snorm", Float, false, spirv.ImageFormatRgba16Snorm},
	FormatRg16Snorm:    {"rg16_snorm", Float, false, spirv.ImageFormatRg16Snorm},
	FormatRg8Snorm:     {"rg8_snorm", Float, false, spirv.ImageFormatRg8Snorm},
	FormatR16Snorm:     {"r16_snorm", Float, false, spirv.ImageFormatR16Snorm},
	FormatR8Snorm:      {"r8_snorm", Float, false, spirv.ImageFormatR8Snorm},
	FormatRgba32i:      {"rgba32i", Int, true, spirv.ImageFormatRgba32i},
	FormatRgba16i:      {"rgba16i", Int, true, spirv.ImageFormatRgba16i},
	FormatRgba8i:       {"rgba8i", Int, true, spirv.ImageFormatRgba8i},
	FormatR32i:         {"r32i", Int, true, spirv.ImageFormatR32i},
	FormatRg32i:        {"rg32i", Int, false, spirv.ImageFormatRg32i},
	FormatRg16i:        {"rg16i", Int, false, spirv.ImageFormatRg16i},
	FormatRg8i:         {"rg8i", Int, false, spirv.ImageFormatRg8i},
	FormatR16i:         {"r16i", Int, false, spirv.ImageFormatR16i},
	FormatR8i:          {"r8i", Int, false, spirv.ImageFormatR8i},
	FormatR64i:         {"r64i", Int64, false, spirv.ImageFormatR64i},
	FormatRgba32ui:     {"rgba32ui", Uint, true, spirv.ImageFormatRgba32ui},
	FormatRgba16ui:     {"rgba16ui", Uint, true, spirv.ImageFormatRgba16ui},
	FormatRgba8ui:      {"rgba8ui", Uint, true, spirv.ImageFormatRgba8ui},
	FormatR32ui:        {"r32ui", Uint, true, spirv.ImageFormatR32ui},
	FormatRg32ui:       {"rg32ui", Uint, false, spirv.ImageFormatRg32ui},
	FormatRg16ui:       {"rg16ui", Uint, false, spirv.ImageFormatRg16ui},
	FormatRgb10A2ui:    {"rgb10_a2ui", Uint, false, spirv.ImageFormatRgb10a2ui},
	FormatRg8ui:        {"rg8ui", Uint, false, spirv.ImageFormatRg8ui},
	FormatR16ui:        {"r16ui", Uint, false, spirv.ImageFormatR16ui},
	FormatR8ui:         {"r8ui", Uint, false, spirv.ImageFormatR8ui},
	FormatR64ui:        {"r64ui", Uint64, false, spirv.ImageFormatR64ui},
}

// LookupFormat returns the format of a layout qualifier's name, or NoFormat.
func LookupFormat(name string) Format {
	for f := range formats {
		if formats[f].name == name {
			return Format(f)
		}
	}
	return NoFormat
}

func (f Format) String() string { return formats[f].name }

// Texel is the kind that an image of this format is read as.
func (f Format) Texel() Kind { return formats[f].texel }

// InES reports whether ESSL has the format without an extension.
func (f Format) InES() bool { return formats[f].inES }

// SPIRV returns the format's enumerant.
func (f Format) SPIRV() spirv.ImageFormat { return formats[f].spirv }
