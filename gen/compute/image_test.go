package compute

import (
	"fmt"
	"io"
	"slices"
	"testing"
)

func TestSampling(t *testing.T) {
	d := open(t)
	pair := newTestImage[float32](t, d, ImageInfo{Format: R32F, Width: 2, Height: 1, Levels: 2}, 1, 3, 10)
	depth := newTestImage[float32](t, d, ImageInfo{Format: Depth32F, Width: 1, Height: 1}, 0.5)
	six := newTestImage[float32](t, d, ImageInfo{Format: R32F, Width: 1, Height: 1, Layers: 6}, 0, 1, 2, 3, 4, 5)
	for _, test := range []struct {
		typ, expression string
		resource        Resource
		want            float32
	}{
		{"sampler2D", "textureLod(t, vec2(0.4), 0).r", pair, 1},
		{"sampler2D", "textureLod(t, vec2(0.5), 0).r", Texture{pair, Sampler{Linear: true}}, 2},
		{"sampler2D", "textureLod(t, vec2(0.25), 0.5).r", Texture{pair, Sampler{LinearLevels: true}}, 5.5},
		{"sampler2D", "textureLod(t, vec2(1.25, 0), 0).r", Texture{pair, Sampler{Edge: Clamp}}, 3},
		{"sampler2D", "textureLod(t, vec2(1.25, 0), 0).r", Texture{pair, Sampler{Edge: Repeat}}, 1},
		{"sampler2D", "textureLod(t, vec2(1.75, 0), 0).r", Texture{pair, Sampler{Edge: Mirror}}, 1},
		{"sampler2D", "textureLod(t, vec2(1.25, 0), 0).r", Texture{pair, Sampler{Edge: Border}}, 0},
		{"sampler2DShadow", "textureLod(t, vec3(0.25), 0)", Texture{depth, Sampler{Compare: Less}}, 1},
		{"sampler2DShadow", "textureLod(t, vec3(0.25), 0)", Texture{depth, Sampler{Compare: Greater}}, 0},
		{"sampler2DArray", "texelFetch(t, ivec3(0, 0, 4), 0).r", six, 4},
		{"samplerCube", "textureLod(t, vec3(0, -1, 0), 0).r", six, 3},
		{"sampler1D", "texelFetch(t, 1, 0).r", newTestImage[float32](t, d, ImageInfo{Format: R32F, Width: 2}, 6, 7), 7},
		{"isampler3D", "texelFetch(t, ivec3(0, 0, 1), 0).r", newTestImage[int8](t, d, ImageInfo{Format: R8I, Width: 1, Height: 1, Depth: 2}, 6, -7), -7},
	} {
		kernel := load(t, fmt.Sprintf("layout(binding = 0) uniform %s t; layout(binding = 1) buffer Out { float x; }; void main() { x = %s; }", test.typ, test.expression))
		out := upload[float32](t, d, -1)
		ok(t, kernel.Run(t.Context(), d, Args{Bind(0, 0, test.resource), Bind(0, 1, out)}, 1, 1, 1))
		holds(t, out, test.want)
		if test.typ == "sampler2DShadow" {
			fails(t, kernel.Run(t.Context(), d, Args{Bind(0, 0, depth), Bind(0, 1, out)}, 1, 1, 1), nil, "sampler2DShadow compares depths, so give its Sampler a Compare")
		}
	}
}

func TestStorageImages(t *testing.T) {
	kernel, d := load(t, `
		layout(binding = 0) uniform texture2D from;
		layout(binding = 1) uniform sampler linear;
		layout(binding = 2, r32f) writeonly uniform image2D to;
		void main() { imageStore(to, ivec2(0), textureLod(sampler2D(from, linear), vec2(0.5), 0)); }`), open(t)
	info := ImageInfo{Format: R32F, Width: 2, Height: 1}
	a, b := newTestImage[float32](t, d, info, 2, 6), newTestImage[float32](t, d, info)
	blend := func(from, to Resource) Dispatch {
		return kernel.Dispatch(Args{Bind(0, 0, from), Bind(0, 1, Sampler{Linear: true}), Bind(0, 2, to)}, 1, 1, 1)
	}
	ok(t, d.Run(t.Context(), blend(a, b), blend(b, a), blend(a, b)))
	got, err := b.ReadBytes(t.Context())
	if want := bytesOf([]float32{4, 0}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}

	closed := newTestImage[byte](t, d, info)
	closed.Close()
	for text, to := range map[string]Resource{
		"the format is RGBA8, but the shader declares R32F": newTestImage[byte](t, d, ImageInfo{Format: RGBA8, Width: 1, Height: 1}),
		"image2D cannot be the image":                       newTestImage[byte](t, d, ImageInfo{Format: R32F, Width: 1, Height: 1, Layers: 2}),
		"to (set 0, binding 2): image: use after Close":     closed,
		"the image is nil":                                  (*Image)(nil),
		"a sampler is given":                                Sampler{},
		"an image with a sampler is given":                  Texture{Image: b},
		"a buffer is given":                                 zeros[byte](t, d, 4),
	} {
		fails(t, d.Run(t.Context(), blend(a, to)), nil, text)
	}
	fails(t, a.WriteBytes(t.Context(), make([]byte, 7)), io.ErrShortBuffer, "7 bytes are given, but the image has 8")
}

func TestBadImages(t *testing.T) {
	d := open(t)
	for _, test := range []struct {
		info ImageInfo
		kind error
		text string
	}{
		{ImageInfo{Width: 1}, ErrUnsupported, "VkFormat 0"},
		{ImageInfo{Format: R8}, nil, "no such image"},
		{ImageInfo{Format: R8, Width: 4, Height: -1}, nil, "no such image"},
		{ImageInfo{Format: R8, Width: 4, Levels: 4}, nil, "no such image"},
		{ImageInfo{Format: R8, Width: 4, Height: 4, Depth: 4, Layers: 2}, nil, "no such image"},
		{ImageInfo{Format: R8, Width: 1<<32 + 1, Height: 1}, ErrLimit, "image width"},
		{ImageInfo{Format: RGBA32F, Width: 4096, Height: 4096, Layers: 2048}, ErrOutOfMemory, "549755813888 bytes"},
	} {
		_, err := NewImage(t.Context(), d, test.info)
		fails(t, err, test.kind, test.text)
	}
}
