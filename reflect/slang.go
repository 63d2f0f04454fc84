package reflect

// This file tells how a module's language counts a matrix, and undoes the structs in which
// Slang wraps matrices and arrays. The names are those that Slang's modules hold.

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The numbers of compilers, from the SPIR-V registry, whose language a module need not name.
const (
	generatorDXC   = 14
	generatorSlang = 40
)

// Transposed reports whether the module's language has a matrix's rows where SPIR-V has its
// columns, as HLSL and Slang do. Known is false if the module does not show its language: it
// was stripped, and its compiler takes both GLSL and HLSL.
func (m *Module) Transposed() (transposed, known bool) {
	switch {
	case m.Language != spirv.SourceLanguageUnknown:
		return m.Language == spirv.SourceLanguageHLSL || m.Language == spirv.SourceLanguageSlang, true
	case m.generator == generatorDXC, m.generator == generatorSlang, slices.Contains(m.Extensions, "SPV_GOOGLE_hlsl_functionality1"):
		return true, true
	}
	return false, slices.Contains(neverTransposing[:], m.generator)
}

// neverTransposing holds the generators Tint, rust-gpu and naga.
var neverTransposing = [...]uint32{23, 27, 28}

// unwrap makes a wrapper stand for the matrix or the array in it.
func (d *typeDef) unwrap() {
	if d.block || d.bufferBlock || len(d.Members) != 1 || d.problem(true) != nil {
		return
	}
	wrapper, data := *d.Type, d.Members[0]
	array := data.Type
	if data.Name != "data" || data.Offset != 0 || array.Kind != Array {
		return
	}
	switch {
	case strings.HasPrefix(d.Name, "_Array_"):
		*d.Type = *array
	case strings.HasPrefix(d.Name, "_MatrixStorage_") && array.Elem.Kind == Vector && array.Len >= 1 && array.Len <= 4 && array.Elem.Len <= 4:
		*d.Type = Type{Kind: Matrix, Elem: array.Elem.Elem, Columns: array.Len, Rows: array.Elem.Len, Stride: array.Stride, Size: array.Size}
		if strings.Contains(wrapper.Name, "_ColMajor") { // Slang's columns are SPIR-V's rows
			d.Columns, d.Rows, d.RowMajor = d.Rows, d.Columns, true
		}
	default:
		return
	}
	d.wrapper, d.members = &wrapper, nil
}
