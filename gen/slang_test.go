package gen_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen"
)

// The source has the two shapes in which Slang writes a column-major float4x4, and a wrapped array.
const slangShapes = `#version 450
struct _MatrixStorage_float4x4_ColMajorstd140 { vec4 data[4]; };
struct _MatrixStorage_float2x4std140 { vec4 data[2]; };
struct _Array_std140_vector { vec4 data[3]; };
layout(binding = 0) uniform Scene {
	_MatrixStorage_float4x4_ColMajorstd140 view;
	layout(row_major) mat4 model;
	_MatrixStorage_float2x4std140 rows;
	_Array_std140_vector lights;
};
void main() {}`

func TestModuleFromSlang(t *testing.T) {
	compiled, err := compiler.Compile(nil, compiler.Source{Name: "a.comp", Text: []byte(slangShapes)})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := spirv.Scan(compiled.SPIRV, func(in *spirv.Instruction) {
		if in.Op == spirv.OpSource {
			in.Operands[0] = uint32(spirv.SourceLanguageSlang)
		}
	}); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	code, _ := binary.Append(nil, binary.LittleEndian, compiled.SPIRV)
	if err := os.WriteFile(filepath.Join(dir, "a.spv"), code, 0o666); err != nil {
		t.Fatal(err)
	}
	result, err := gen.Generate(gen.Config{Shaders: []string{filepath.Join(dir, "a.spv")}, Output: filepath.Join(dir, gen.DefaultOutput), Package: "p"})
	if err != nil {
		t.Fatal(err)
	}
	text := result.Files[len(result.Files)-1].Data
	for _, field := range []string{`View +\[16\]float32`, `Model +\[16\]float32`, `Rows +Float2x4RowMajor`, `Lights +\[3\]\[4\]float32`} {
		if !regexp.MustCompile(field).Match(text) {
			t.Errorf("no field %s in\n%s", field, text)
		}
	}
}
