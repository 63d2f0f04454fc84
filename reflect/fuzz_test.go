package reflect_test

import (
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

func seedModules(t testing.TB) [][]uint32 {
	return [][]uint32{
		compile(t, compiler.Options{}, "a.comp", "layout(local_size_x_id = 0) in;"+linkedList),
		compile(t, compiler.Options{}, "a.frag", `
			layout(constant_id = 1) const int N = 3;
			const ivec2 PAIR = ivec2(N, 2).yx;
			struct S { mat2x3 m[2]; vec3 v; };
			layout(binding = 0) buffer B { S s[N > 2 ? PAIR.x << N : 1]; uint tail[]; } b[2];
			layout(binding = 1) uniform sampler2D maps[N];
			layout(location = 0) in V { S s; flat int i; } v;
			layout(location = 0, index = 1) out vec4 color;
			void main() { switch (v.i) { case 1: color.x = b[0].tail[1]; } }`),
		compile(t, compiler.Options{}, "a.geom", wrapped+`
			layout(points) in; layout(points, max_vertices = 1) out;
			layout(binding = 1) buffer Count { uint n; } counts[2];
			layout(location = 0) in V { vec2 a; } v[];
			void main() { gl_Position = gl_in[atomicAdd(counts[int(v[0].a.x)].n, 1)].gl_Position; }`),
	}
}

// exercise does all that a program might do with a file. None of it may panic.
func exercise(t *testing.T, data []byte) {
	if words, err := spirv.Words(data); err == nil {
		if parsed, err := spirv.Parse(words); err == nil && parsed.Listing() == "" {
			t.Error("the listing is empty")
		}
	}
	m, err := reflect.Read(data)
	if err != nil {
		return
	}
	if _, err := json.Marshal(m); err != nil {
		t.Error(err)
	}
	for _, e := range m.EntryPoints {
		shader := reflect.Shader{Module: m, Entry: e}
		if p, err := reflect.NewPipeline(shader); err == nil {
			if err := p.Fits(p.Signature()); err != nil {
				t.Errorf("a pipeline does not fit itself: %v", err)
			}
		}
		earlier := *e
		earlier.Stage, earlier.Outputs = reflect.Vertex, e.Inputs
		if _, err := reflect.NewPipeline(reflect.Shader{Module: m, Entry: &earlier}, shader); err != nil && err.Error() == "" {
			t.Error("a mismatch has no message")
		}
	}
}

func bytesOf(words []uint32) (data []byte) {
	for _, w := range words {
		data = binary.LittleEndian.AppendUint32(data, w)
	}
	return data
}

func FuzzRead(f *testing.F) {
	for _, words := range seedModules(f) {
		f.Add(bytesOf(words))
	}
	f.Fuzz(exercise)
}

// TestMutatedModules changes whole operands, mostly to other ids, which reaches further than changed bytes do.
func TestMutatedModules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range seedModules(t) {
		for range 3000 {
			words := slices.Clone(seed)
			for range 1 + random.IntN(4) {
				at := 5 + random.IntN(len(words)-5)
				if words[at] < 1<<16 {
					words[at] = []uint32{random.Uint32N(seed[3]), random.Uint32N(seed[3]), random.Uint32N(4), random.Uint32()}[random.IntN(4)]
				}
			}
			exercise(t, bytesOf(words))
		}
	}
}
