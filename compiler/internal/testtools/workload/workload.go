// Package workload writes the shaders that the compiler is measured on.
package workload

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
)

var (
	//go:embed common.glsl
	common string
	//go:embed material.glsl
	material string
)

// LargeMaterials is the number of materials that gives [Uber] about 5,000 lines.
const LargeMaterials = 32

// Uber returns a physically based fragment shader that chooses among n
// materials, numbered from first. Each has about 150 lines, and all are used.
func Uber(first, n int) string {
	var b, cases strings.Builder
	b.WriteString(common)
	for i := first; i < first+n; i++ {
		b.WriteString(strings.ReplaceAll(material, "NN", strconv.Itoa(i)))
		fmt.Fprintf(&cases, "    case %du: color = shade%[1]d(); break;\n", i)
	}
	fmt.Fprintf(&b, "\nvoid main() {\n    vec3 color = vec3(0.0);\n    switch (draw.material) {\n%s    }\n", cases.String())
	b.WriteString("    fragColor = vec4(toneMap(color), 1.0);\n}\n")
	return b.String()
}

// A Growth is a way for a compute shader to get longer.
type Growth struct {
	Name                   string
	declaration, statement string // NN stands for the number
}

// Growths are the ways in which time and memory must stay linear.
var Growths = []Growth{
	{"functions", "float fNN(float x) { return x * NN.0 + 1.0; }", "sum = fNN(sum);"},
	{"statements", "", "float vNN = sum * NN.0; sum += vNN;"},
	{"macros", "#define MNN(x) ((x) + NN.0)", "sum = MNN(sum);"},
	{"structs", "struct SNN { float a; vec2 b; };", "SNN sNN = SNN(sum, vec2(NN.0)); sum += sNN.b.x;"},
}

// Shader returns a compute shader with n of what grows.
func (g Growth) Shader(n int) string {
	var b strings.Builder
	repeat := func(line string) {
		for i := 0; i < n && line != ""; i++ {
			b.WriteString(strings.ReplaceAll(line, "NN", strconv.Itoa(i)) + "\n")
		}
	}
	b.WriteString("#version 450\nlayout(binding = 0) buffer Data { float sum; };\n")
	repeat(g.declaration)
	b.WriteString("void main() {\n")
	repeat(g.statement)
	b.WriteString("}\n")
	return b.String()
}
