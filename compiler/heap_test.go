package compiler_test

import (
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const withHeaps = "#extension GL_EXT_descriptor_heap : require\n#extension GL_EXT_structured_descriptor_heap : require\n"

// onDevice computes a constant as a driver would whose descriptors all take 32 bytes.
func (m built) onDevice(t *testing.T, id uint32) uint32 {
	t.Helper()
	in := m.definition(id)
	switch in.Op {
	case spirv.OpConstant:
		return in.Operands[0]
	case spirv.OpConstantSizeOfEXT:
		return 32
	}
	a, b := m.onDevice(t, in.Operands[1]), m.onDevice(t, in.Operands[2])
	switch op := spirv.Op(in.Operands[0]); {
	case op == spirv.OpIAdd:
		return a + b
	case op == spirv.OpISub:
		return a - b
	case op == spirv.OpIMul:
		return a * b
	case op == spirv.OpUMod:
		return a % b
	case op == spirv.OpUGreaterThan:
		return uint32(max(min(int64(a)-int64(b), 1), 0))
	case op == spirv.OpSelect && a != 0:
		return b
	default:
		return m.onDevice(t, in.Operands[3])
	}
}

func TestHeapOffsets(t *testing.T) {
	const head = withHeaps + "layout(buffer_type) buffer Data { int n; }; struct Plain { float a; dvec2 b; }; struct Mixed { texture2D map; vec3 tint; };"
	for members, want := range map[string][]uint32{
		"vec3 a; float b[2]; Plain c;":                                    {0, 12, 24},
		"float a; Data b; float c;":                                       {0, 32, 64},
		"texture2D a[3]; Plain b; mat3 c; Data d;":                        {0, 96, 120, 160},
		"Mixed a[2]; float b;":                                            {0, 128},
		"layout(descriptor_size = 128) texture2D a[2]; float b;":          {0, 256},
		"Data a; layout(offset = 100) float b; layout(align = 64) int c;": {0, 100, 128},
	} {
		m := build(t, "a.comp", head+"resourceheap H { "+members+" float last[]; } h; buffer B { float o; int i; }; void main() { o = h.last[i]; }")
		got := m.offsets("H")
		for _, in := range m.all(spirv.OpMemberDecorateIdEXT) {
			if in.Operands[0] == m.named("H")[0] {
				got = append(got, m.onDevice(t, in.Operands[3]))
			}
		}
		if !slices.Equal(got[:len(got)-1], want) {
			t.Errorf("%s has the offsets %v, want %v", members, got[:len(got)-1], want)
		}
	}
}

// glslang refuses most of these uses, so spirv-val is their judge.
func TestHeapBlocksGiveValidModules(t *testing.T) {
	m := build(t, "a.comp", withHeaps+`
		layout(buffer_type) uniform Tuning { float gain; vec3 tint; };
		layout(buffer_type) buffer List { int count; float items[]; };
		struct Plain { bool on; vec2 at[2]; };
		uniform Frame { uint start; };
		layout(heap_offset = start) resourceheap Resources {
			Tuning tuning; readonly List given; coherent buffer List made; layout(r32i) iimage2D counts; Plain plain; texture2D maps[];
		};
		samplerheap Samplers { sampler all[]; } samplers;
		buffer Out { vec4 o; int i; };
		float gain() { return tuning.gain; }
		void main() {
			if (i > 0) o.xy = plain.at[i].yx;
			Plain copy = plain;
			o.x += gain() + given.items[i] + given.items.length() + float(copy.on) + float(plain.on) + plain.at[0][i];
			atomicAdd(made.count, imageAtomicAdd(counts, ivec2(0), 1));
			made.items[i] += tuning.tint.y;
			o += textureLod(sampler2D(maps[nonuniformEXT(i)], samplers.all[1]), o.xy, 0.0);
		}`)
	if got := len(m.all(spirv.OpBufferPointerEXT)); got != 7 {
		t.Errorf("%d buffers are taken from the heap, want 7", got)
	}
}
