package compiler_test

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/gen/compute"
)

const bitsOfOtherWidths = `#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer B { int v[]; };
shared uint table[256];
void main() {
	table[0xb1] = 42;
	int16_t s = int16_t(v[0]);
	u8vec2 b = u8vec2(v[0], v[1]);
	int64_t l = pack64(ivec2(v[0], v[1]));
	v[0] = int(bitCount(s));
	v[1] = int(bitCount(l));
	v[2] = int(bitfieldReverse(s));
	v[3] = int(bitfieldReverse(b).y);
	v[4] = int(bitfieldExtract(s, int16_t(12), int16_t(4)));
	v[5] = int(bitfieldExtract(b, int8_t(4), int8_t(4)).x);
	v[7] = int(table[b.x]);
	v[6] = int(bitfieldInsert(s, int16_t(-1), int16_t(8), int16_t(4)));
}`

// Vulkan has the bit instructions only for 32 bits, and SPIR-V reads an index as signed.
func TestIntegersOfOtherWidths(t *testing.T) {
	result, err := compiler.Compile(&compiler.Options{Target: compiler.Vulkan1_2}, compiler.Source{Name: "a.comp", Text: []byte(bitsOfOtherWidths)})
	if err != nil {
		t.Fatal(err)
	}
	reftest.Validate(t, result.SPIRV, "vulkan1.2")
	ctx := t.Context()
	device, err := compute.Open(ctx)
	if errors.Is(err, compute.ErrNoDevice) {
		reftest.Missing(t, err.Error())
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(err)
	defer device.Close()
	code, _ := binary.Append(nil, binary.LittleEndian, result.SPIRV)
	kernel, err := compute.Load(code, "")
	must(err)
	buffer, err := compute.Upload(ctx, device, []int32{0x7000_90b1, -0xfe, 0, 0, 0, 0, 0, 0})
	must(err)
	must(kernel.Run(ctx, device, compute.Args{compute.Bind(0, 0, buffer)}, 1, 1, 1))
	got, err := buffer.Read(ctx)
	must(err)
	want := []int32{
		6, int32(bits.OnesCount64(0xffffff02_700090b1)), int32(int16(bits.Reverse16(0x90b1))), int32(bits.Reverse8(2)), -7, 0xb, 0x9fb1 - 1<<16, 42,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %#x, want %#x", got, want)
	}
}
