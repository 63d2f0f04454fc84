package types

import "sync"

// A SamplerClass says what an opaque image type can be used for.
type SamplerClass uint8

const (
	Combined     SamplerClass = iota // sampler2D
	Texture                          // texture2D
	Image                            // image2D
	SamplerState                     // sampler, samplerShadow
	SubpassInput                     // subpassInput
	Attachment                       // attachmentEXT
)

// A Dim is the dimensionality of an image.
type Dim uint8

const (
	DimNone Dim = iota // sampler states, subpass inputs and attachments
	Dim1D
	Dim2D
	Dim3D
	DimCube
	DimRect
	DimBuffer
)

var dims = [...]struct {
	name, mangle string
	coordinates  int
}{
	DimNone:   {"", "", 2},
	Dim1D:     {"1D", "1", 1},
	Dim2D:     {"2D", "2", 2},
	Dim3D:     {"3D", "3", 3},
	DimCube:   {"Cube", "C", 3},
	DimRect:   {"2DRect", "R2", 2},
	DimBuffer: {"Buffer", "B", 1},
}

// Coordinates is the number of coordinates that address a texel, layer aside.
func (d Dim) Coordinates() int { return dims[d].coordinates }

// A SamplerType describes a type of kind Sampler.
type SamplerType struct {
	Class    SamplerClass
	Texel    Kind // Void for a sampler state
	Dim      Dim
	Arrayed  bool
	Shadow   bool
	MS       bool
	External bool // samplerExternalOES
	YUV      bool // __samplerExternal2DY2YEXT
	Tile     bool // declared as a tile attachment

	// HLSL's template argument: a texel of 1 to 3 components (0 means 4), or
	// the front end's number for a struct, counted from 1.
	TexelComponents uint8
	TexelStruct     uint8
	DeclaredTexel   Kind  // if the components are converted to Texel
	Tag             uint8 // for the front end's own use
}

var samplers = struct {
	sync.RWMutex
	all map[SamplerType]*Type
}{all: map[SamplerType]*Type{}}

// SamplerOf returns the interned type that s describes.
func SamplerOf(s SamplerType) *Type {
	samplers.RLock()
	t := samplers.all[s]
	samplers.RUnlock()
	if t != nil {
		return t
	}
	samplers.Lock()
	defer samplers.Unlock()
	if t = samplers.all[s]; t == nil {
		t = &Type{Kind: Sampler, Rows: 1, Sampler: s}
		samplers.all[s] = t
	}
	return t
}

var samplerClasses = [...]struct{ name, mangle string }{
	Combined:     {"sampler", "s"},
	Texture:      {"texture", "t"},
	Image:        {"image", "I"},
	SamplerState: {"sampler", "p"},
	SubpassInput: {"subpassInput", "I"},
	Attachment:   {"attachmentEXT", "I"},
}

// String returns the GLSL name of the type.
func (s SamplerType) String() string {
	switch {
	case s.External:
		return "samplerExternalOES"
	case s.YUV:
		return "__samplerExternal2DY2YEXT"
	}
	return s.Texel.Prefix() + samplerClasses[s.Class].name + dims[s.Dim].name +
		when(s.MS, "MS") + when(s.Arrayed, "Array") + when(s.Shadow, "Shadow")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
