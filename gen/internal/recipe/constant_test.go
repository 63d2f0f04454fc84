package recipe

import (
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/reflect"
)

const source = `
struct Packed { uint kind : 4; uint index : 8; };
struct Inner { float2x2 turn; };
struct Record { float near; float far; Inner inner; };
struct Remote { float left; float right; };
RWStructuredBuffer<Packed> items;
ByteAddressBuffer words;
[numthreads(1, 1, 1)] void main() { items[0].index = words.Load<Record>(0).far + vk::RawBufferLoad<Remote>(64).right + 1; }
`

func pipelineOf(t *testing.T, text string) *reflect.Pipeline {
	t.Helper()
	result, err := compiler.Compile(&compiler.Options{Target: compiler.Vulkan1_2, HLSLVersion: 2021, Facts: true}, compiler.Source{Name: "a.comp.hlsl", Text: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	m, err := reflect.ReadWords(result.Unoptimized)
	if err != nil {
		t.Fatal(err)
	}
	p, err := reflect.NewPipeline(reflect.Shader{Module: m, Entry: m.EntryPoints[0]})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range Constants(result.Facts) {
		p.Constants = append(p.Constants, reflect.Constant{Stage: reflect.Compute, Name: c.Name, Value: c.Value})
	}
	return p
}

// The interface of the module is the same after each of these edits.
func TestLayoutsOutsideTheInterfaceMustFit(t *testing.T) {
	signature := pipelineOf(t, source).Signature()
	for _, c := range []struct{ old, edited, complaint string }{
		{"+ 1", "+ 2", ""},
		{"kind : 4", "kind : 5", "Packed.index"},
		{"uint index", "int index", "Packed.index"},
		{"float near; float far;", "float far; float near;", "Load<Record>.far"},
		{"float2x2", "row_major float2x2", "Load<Inner>.turn"},
		{"float left; float right;", "float right; float left;", "pointee Remote"},
	} {
		err := pipelineOf(t, strings.Replace(source, c.old, c.edited, 1)).Fits(signature)
		if (err == nil) != (c.complaint == "") || err != nil && !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%s: got %v, want a complaint of %q", c.edited, err, c.complaint)
		}
	}
}
