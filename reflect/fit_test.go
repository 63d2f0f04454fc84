package reflect_test

import (
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/reflect"
)

func TestFitsAfterEdit(t *testing.T) {
	const (
		maps    = "frag: layout(binding = 0) uniform sampler2D albedo; layout(binding = 1) uniform sampler2D normals;"
		buffers = "comp: layout(binding = 0) buffer Before { int x; } a; layout(binding = 1) buffer After { int x; } b;"
		sized   = "comp: layout(local_size_x_id = 0, local_size_y_id = 1) in; layout(constant_id = 2) const int N = 1;"
		nested  = "comp: +EXT_buffer_reference struct In { vec4 p; float q, r; }; struct Out { In inner[2]; int last; }; " +
			"layout(buffer_reference) buffer Link; layout(buffer_reference) buffer Link { Link next; In far; }; layout(binding = 0) buffer B { Out o; Link link; };"
		lengths = "comp: layout(constant_id = 0) const int N = 2; layout(constant_id = 1) const int M = 2; layout(binding = 0) buffer B { int a[N]; };"
		reads   = "frag: layout(binding = 0) readonly buffer B { int x; }; void main() { int y = x; }"
	)
	for _, c := range []struct {
		shader string
		edits  []string
		want   string
	}{
		{maps, []string{"albedo", "normals", "normals", "albedo"}, "fragment variable normals was set 0 binding 1 and is now set 0 binding 0"},
		{maps, []string{"albedo", "color"}, ""},
		{buffers, []string{"Before", "After", "After", "Before"}, "compute block After was"},
		{buffers, []string{"} a", "} b", "} b", "} a"}, "compute variable b was"},
		{sized, []string{"x_id = 0", "x_id = 1", "y_id = 1", "y_id = 0"}, "compute workgroup was 1x1x1 (x is constant 0)"},
		{sized, []string{"x_id = 0", "x = 1"}, "compute workgroup was"},
		{lengths, []string{"a[N]", "a[M]"}, "(length is constant 1)"},
		{geometry, []string{"(triangles)", "(lines)"}, "geometry input was triangles and is now lines"},
		{geometry, []string{"triangle_strip", "line_strip"}, ""},
		{nested, []string{"q, r", "q"}, ""},
		{nested, []string{" int last;", " int last, more;"}, "{offset 68: nothing} and is now Out o {offset 68: int more}"},
		{nested, []string{"q, r", "r"}, "{offset 16: float q}}"},
		{nested, []string{"In far;", ""}, ""},
		{nested, []string{"In far", "In near"}, "reference Link offset 16 was In far and is now In near"},
		{reads, []string{"readonly", ""}, "feature fragmentStoresAndAtomics is new"},
		{strings.Replace(reads, "readonly", "", 1), []string{"buffer", "readonly buffer"}, ""},
	} {
		before, err := link(t, 2, c.shader)
		if err != nil {
			t.Fatal(err)
		}
		after, err := link(t, 2, strings.NewReplacer(c.edits...).Replace(c.shader))
		if err != nil {
			t.Fatal(err)
		}
		if err := before.Fits(before.Signature()); err != nil {
			t.Errorf("%s does not fit itself: %v", c.shader, err)
		}
		if err := after.Fits(before.Signature()); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.edits, err, c.want)
		}
	}
}

func TestFitsSeesConstantsAndVersions(t *testing.T) {
	signature := func(minor int, constants ...reflect.Constant) (*reflect.Pipeline, string) {
		p, err := link(t, minor, "comp:")
		if err != nil {
			t.Fatal(err)
		}
		p.Constants = constants
		return p, p.Signature()
	}
	_, before := signature(1, reflect.Constant{Stage: reflect.Compute, Name: "LIGHTS", Value: int64(4)})
	for _, c := range []struct {
		minor int
		name  string
		want  string
	}{
		{1, "LIGHTS", "compute constant named LIGHTS was 4 and is now 8"},
		{1, "OTHER", ""},
		{0, "OTHER", ""},
		{2, "OTHER", "the Vulkan version was 1.1 and is now 1.2"},
	} {
		after, _ := signature(c.minor, reflect.Constant{Stage: reflect.Compute, Name: c.name, Value: int64(8)})
		if err := after.Fits(before); (err == nil) != (c.want == "") || err != nil && err.Error() != c.want {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
