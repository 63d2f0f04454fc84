package spirv

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func sample() *Module {
	return &Module{Version: Version1_3, Generator: 7, Bound: 12, Instructions: []Instruction{
		{Op: OpCapability, Operands: []uint32{uint32(CapabilityShader)}},
		{Op: OpExtInstImport, Result: 1, Operands: AppendString(nil, ImportGLSLstd450)},
		{Op: OpName, Operands: AppendString([]uint32{5}, "gain")},
		{Op: OpTypeFloat, Result: 2, Operands: []uint32{32}},
		{Op: OpTypeVector, Result: 3, Operands: []uint32{2, 4}},
		{Op: OpTypeImage, Result: 4, Operands: []uint32{2, uint32(DimCube), 1, 1, 0, 1, 0}},
		{Op: OpConstant, Type: 2, Result: 5, Operands: []uint32{0x3f800000}},
		{Op: OpSelectionMerge, Operands: []uint32{7, 0}},
		{Op: OpSwitch, Operands: []uint32{5, 7, 3, 6}},
		{Op: OpLabel, Result: 6},
		{Op: OpExtInst, Type: 2, Result: 8, Operands: []uint32{1, uint32(GLSLstd450Sin), 5}},
		{Op: OpLabel, Result: 7},
		{Op: 60000, Operands: []uint32{1, 2}},
	}}
}

func TestReadsBothByteOrders(t *testing.T) {
	want := sample().Words()
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		data, err := binary.Append(nil, order, want)
		if err != nil {
			t.Fatal(err)
		}
		words, err := Words(data)
		if err != nil || !slices.Equal(words, want) {
			t.Errorf("%v: Words gives %v, %v", order, words, err)
		}
		// A caller may have made words of the bytes without looking at their order.
		if _, err := binary.Decode(data, binary.LittleEndian, words); err != nil {
			t.Fatal(err)
		}
		if m, err := Parse(words); err != nil || !slices.Equal(m.Words(), want) {
			t.Errorf("%v: Parse gives %v, %v", order, m, err)
		}
	}
}

func TestDamagedModules(t *testing.T) {
	header := []uint32{Magic, uint32(Version1_0), 0, 10, 0}
	with := func(words ...uint32) []uint32 { return slices.Concat(header, words) }
	for want, words := range map[string][]uint32{
		"not a SPIR-V module":              {1, 2, 3, 4, 5},
		"cut short in its header":          header[:3],
		"id bound 4294967295 is over":      {Magic, 0, 0, 1<<32 - 1, 0},
		"cut short inside OpTypeFloat":     with(3<<16|uint32(OpTypeFloat), 1),
		"OpNop has 0 words":                with(0),
		"OpTypeInt has 3 words and needs":  with(3<<16|uint32(OpTypeInt), 1, 32),
		"defines %10, outside the id":      with(2<<16|uint32(OpTypeVoid), 10),
		"has type %0, outside the id boun": with(3<<16|uint32(OpUndef), 0, 1),
	} {
		if _, err := Parse(words); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Words([]byte{3, 2, 0x23, 7, 0}); err == nil || !strings.Contains(err.Error(), "whole number of words") {
		t.Errorf("five bytes: got %v", err)
	}
}

func TestStrings(t *testing.T) {
	for _, text := range []string{"", "abc", "abcd", "größer"} {
		got, rest := DecodeString(append(AppendString(nil, text), 9))
		if got != text || !slices.Equal(rest, []uint32{9}) {
			t.Errorf("%q comes back as %q, before %v", text, got, rest)
		}
	}
}

func TestEachOperandFindsIDs(t *testing.T) {
	for _, c := range []struct {
		op       Op
		wide     bool
		operands []uint32
		want     []ID
	}{
		{OpEntryPoint, false, append(AppendString([]uint32{0, 11}, "main"), 12, 13), []ID{11, 12, 13}},
		{OpImageFetch, false, []uint32{11, 12, uint32(ImageOperandsGrad | ImageOperandsConstOffset), 13, 14, 15}, []ID{11, 12, 13, 14, 15}},
		{OpLoad, false, []uint32{11, uint32(MemoryAccessAligned | MemoryAccessMakePointerVisible), 16, 12}, []ID{11, 12}},
		{OpSwitch, false, []uint32{11, 12, 1, 13, 2, 14}, []ID{11, 12, 13, 14}},
		{OpSwitch, true, []uint32{11, 12, 1, 0, 13}, []ID{11, 12, 13}},
		{OpSpecConstantOp, false, []uint32{uint32(OpVectorShuffle), 11, 12, 0, 1}, []ID{11, 12}},
		{OpExecutionModeId, false, []uint32{11, uint32(ExecutionModeLocalSizeId), 12, 13, 14}, []ID{11, 12, 13, 14}},
		{OpConstant, false, []uint32{1, 2}, nil},
	} {
		var got []ID
		in := Instruction{Op: c.op, Operands: c.operands}
		in.EachOperand(c.wide, func(kind OperandKind, words []uint32) {
			if kind.IsID() {
				got = append(got, words...)
			}
		})
		if !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.op, got, c.want)
		}
	}
}

func TestNamesAndRequirements(t *testing.T) {
	for want, got := range map[string]any{
		"OpIAdd":                                OpIAdd,
		"Op60000":                               Op(60000),
		"PhysicalStorageBuffer":                 StorageClassPhysicalStorageBufferEXT,
		"Lod|Offset":                            ImageOperandsLod | ImageOperandsOffset,
		"99999":                                 BuiltIn(99999),
		"{[DerivativeControl] [] 1.0}":          OpDPdxFine.Requirements(),
		"{[MultiView] [SPV_KHR_multiview] 1.3}": KindBuiltIn.Requirements(uint32(BuiltInViewIndex)),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if value, ok := KindCapability.Lookup("Float64"); !ok || value != uint32(CapabilityFloat64) {
		t.Errorf("Lookup gives %d, %t", value, ok)
	}
}

func TestListing(t *testing.T) {
	const want = `// Module Version 10300
// Generated by (magic number): 7
// Id's are bound by 12

                              Capability Shader
               1:             ExtInstImport  "GLSL.std.450"
                              Name 5  "gain"
               2:             TypeFloat 32
               3:             TypeVector 2(float) 4
               4:             TypeImage 2(float) Cube depth array sampled format:Unknown
         5(gain):    2(float) Constant 1065353216
                              SelectionMerge 7 None
                              Switch 5(gain) 7
                                     case 3: 6
               6:               Label
               8:    2(float)   ExtInst 1(GLSL.std.450) 13(Sin) 5(gain)
               7:             Label
                              60000 1 2
`
	if got := sample().Listing(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
