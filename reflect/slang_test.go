package reflect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

func inLanguage(language spirv.SourceLanguage) func(*spirv.Module) {
	return rewrite(spirv.OpSource, []uint32{uint32(spirv.SourceLanguageGLSL), 460}, []uint32{uint32(language), 1})
}

// wrapped declares a buffer in the shape that Slang gives it.
const wrapped = `
	struct _MatrixStorage_float3x4_ColMajorstd140 { vec3 data[4]; };
	struct _MatrixStorage_float3x4std140 { vec4 data[3]; };
	struct _Array_std140_matrix { _MatrixStorage_float3x4std140 data[2]; };
	struct _Array_std140_real { mat2 data[2]; };
	struct Own { vec4 data[2]; };
	layout(binding = 0) uniform B { _MatrixStorage_float3x4_ColMajorstd140 a; _Array_std140_matrix b; _Array_std140_real c; Own d; };`

func TestSlangWrappersBecomePlain(t *testing.T) {
	m := readWords(t, changed(t, compile(t, compiler.Options{}, "a.comp", wrapped), inLanguage(spirv.SourceLanguageSlang)))
	expect(t, m.Bindings[0].Type.Members, func(m reflect.Member) string {
		return fmt.Sprint(m.Offset, " ", m.Type, " ", m.Type.Size, m.Type.Stride, m.Type.Base().Stride, m.Type.Base().RowMajor)
	}, "0 mat3x4 64 16 16 true", "64 mat3x4[2] 96 48 16 false", "160 mat2[2] 64 32 16 false", "224 Own 32 0 0 false")
	if len(m.Structs) != 2 {
		t.Errorf("the module lists %d structs, want B and Own", len(m.Structs))
	}
}

// The signature is what the release that wrote version 1 gave for this shader.
func TestVersion1SignatureOfWrappers(t *testing.T) {
	const signature = `shadergen interface 1
compute entry point: main
compute workgroup: 1x1x1
set 0 binding 0 in the compute stage: uniform buffer x1
set 0 binding 0 offset 0: _MatrixStorage_float3x4_ColMajorstd140 a {2b8aeaa19cb1c434}
set 0 binding 0 offset 64: _Array_std140_matrix b {cb7376edd6b9dbaf}
set 0 binding 0 offset 160: _Array_std140_real c {df6bb3ea023f14c1}
set 0 binding 0 offset 224: Own d {6977efac9031e3b3}
`
	for text, fits := range map[string]bool{wrapped: true, strings.Replace(wrapped, "vec4 data[3]", "ivec4 data[3]", 1): false} {
		p, err := pipelineOf(t, "a.comp", text)
		if err != nil {
			t.Fatal(err)
		}
		if err := p.Fits(signature); (err == nil) != fits {
			t.Errorf("fits is %t, but got %v", fits, err)
		}
	}
}

func TestTransposed(t *testing.T) {
	strippedBy := func(generator uint32) func(*spirv.Module) {
		return func(m *spirv.Module) {
			rewrite(spirv.OpSource, nil, nil)(m)
			m.Generator = generator << 16
		}
	}
	words := compile(t, compiler.Options{}, "a.comp", "")
	expect(t, []func(*spirv.Module){
		inLanguage(spirv.SourceLanguageGLSL), inLanguage(spirv.SourceLanguageHLSL), inLanguage(spirv.SourceLanguageSlang),
		strippedBy(8), strippedBy(14), strippedBy(40), strippedBy(28),
	}, func(change func(*spirv.Module)) string {
		return fmt.Sprint(readWords(t, changed(t, words, change)).Transposed())
	}, "false true", "true true", "true true", "false false", "true true", "true true", "false true")
}

// HLSL's column_major float4x3 is GLSL's mat3x4, which SPIR-V has as a row-major mat4x3.
func TestOneMatrixInTwoLanguages(t *testing.T) {
	glsl := []string{"a.vert", "layout(binding = 0) uniform B { mat3x4 m; };"}
	other := []string{"a.frag", "layout(binding = 0, row_major) uniform B { mat4x3 m; };"}
	expectVerdict(t, "HLSL", edited(t, inLanguage(spirv.SourceLanguageHLSL), append(glsl, other...)...), "")
	expectVerdict(t, "GLSL", edited(t, inLanguage(spirv.SourceLanguageGLSL), append(glsl, other...)...), "two layouts")
}
