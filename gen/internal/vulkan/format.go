package vulkan

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/reflect"
)

// A Format is a VkFormat that can feed a vertex attribute.
type Format struct {
	Name  string // without "VK_FORMAT_"
	Value int

	// In memory it is Count scalars of a kind and a width in bits. A packed
	// format is one Uint.
	Stored       reflect.Kind
	Width, Count int

	Read reflect.Kind // what the shader sees: Float, Int or Uint
}

// A family is formats with consecutive values that differ in their numeric suffix.
type family struct {
	channels     string
	first        int
	width, count int
	suffixes     string
	pack         string
}

const (
	suffixes8  = suffixes10 + " SRGB"
	suffixes10 = "UNORM SNORM USCALED SSCALED UINT SINT"
	suffixes16 = suffixes10 + " SFLOAT"
	suffixes32 = "UINT SINT SFLOAT"
)

var families = [...]family{
	{"R4G4", 1, 8, 1, "UNORM", "_PACK8"},
	{"R4G4B4A4", 2, 16, 1, "UNORM", "_PACK16"},
	{"B4G4R4A4", 3, 16, 1, "UNORM", "_PACK16"},
	{"R5G6B5", 4, 16, 1, "UNORM", "_PACK16"},
	{"B5G6R5", 5, 16, 1, "UNORM", "_PACK16"},
	{"R5G5B5A1", 6, 16, 1, "UNORM", "_PACK16"},
	{"B5G5R5A1", 7, 16, 1, "UNORM", "_PACK16"},
	{"A1R5G5B5", 8, 16, 1, "UNORM", "_PACK16"},
	{"R8", 9, 8, 1, suffixes8, ""},
	{"R8G8", 16, 8, 2, suffixes8, ""},
	{"R8G8B8", 23, 8, 3, suffixes8, ""},
	{"B8G8R8", 30, 8, 3, suffixes8, ""},
	{"R8G8B8A8", 37, 8, 4, suffixes8, ""},
	{"B8G8R8A8", 44, 8, 4, suffixes8, ""},
	{"A8B8G8R8", 51, 32, 1, suffixes8, "_PACK32"},
	{"A2R10G10B10", 58, 32, 1, suffixes10, "_PACK32"},
	{"A2B10G10R10", 64, 32, 1, suffixes10, "_PACK32"},
	{"R16", 70, 16, 1, suffixes16, ""},
	{"R16G16", 77, 16, 2, suffixes16, ""},
	{"R16G16B16", 84, 16, 3, suffixes16, ""},
	{"R16G16B16A16", 91, 16, 4, suffixes16, ""},
	{"R32", 98, 32, 1, suffixes32, ""},
	{"R32G32", 101, 32, 2, suffixes32, ""},
	{"R32G32B32", 104, 32, 3, suffixes32, ""},
	{"R32G32B32A32", 107, 32, 4, suffixes32, ""},
	{"R64", 110, 64, 1, suffixes32, ""},
	{"R64G64", 113, 64, 2, suffixes32, ""},
	{"R64G64B64", 116, 64, 3, suffixes32, ""},
	{"R64G64B64A64", 119, 64, 4, suffixes32, ""},
	{"B10G11R11", 122, 32, 1, "UFLOAT", "_PACK32"},
	{"E5B9G9R9", 123, 32, 1, "UFLOAT", "_PACK32"},
}

// Formats yields every format.
func Formats() iter.Seq[Format] {
	return func(yield func(Format) bool) {
		for _, f := range families {
			for i, suffix := range strings.Fields(f.suffixes) {
				if !yield(f.format(i, suffix)) {
					return
				}
			}
		}
	}
}

func (f family) format(index int, suffix string) Format {
	format := Format{f.channels + "_" + suffix + f.pack, f.first + index, reflect.Uint, f.width, f.count, reflect.Float}
	switch suffix {
	case "UINT":
		format.Read = reflect.Uint
	case "SINT":
		format.Read = reflect.Int
	}
	switch {
	case f.pack != "":
	case suffix == "SFLOAT":
		format.Stored = reflect.Float
	case suffix[0] == 'S' && suffix != "SRGB":
		format.Stored = reflect.Int
	}
	return format
}

// FormatNamed finds a format by its name, in either case, with or without "VK_FORMAT_".
func FormatNamed(name string) (Format, bool) {
	channels, rest, _ := strings.Cut(strings.TrimPrefix(strings.ToUpper(name), "VK_FORMAT_"), "_")
	for _, f := range families {
		if suffix, ok := strings.CutSuffix(rest, f.pack); ok && f.channels == channels {
			if i := slices.Index(strings.Fields(f.suffixes), suffix); i >= 0 {
				return f.format(i, suffix), true
			}
		}
	}
	return Format{}, false
}

// FormatOf returns the format that holds count scalars as the shader sees them.
func FormatOf(scalar *reflect.Type, count int) (Format, bool) {
	var suffix string
	switch scalar.Kind {
	case reflect.Float:
		suffix = "_SFLOAT"
	case reflect.Int:
		suffix = "_SINT"
	case reflect.Uint:
		suffix = "_UINT"
	}
	if count > 4 || scalar.Encoding != "" {
		return Format{}, false
	}
	var channels string
	for _, channel := range "RGBA"[:count] {
		channels += string(channel) + strconv.Itoa(scalar.Width)
	}
	return FormatNamed(channels + suffix)
}
