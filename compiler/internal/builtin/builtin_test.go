package builtin

import (
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var vulkanFragment = Env{450, ast.Core, ast.Fragment, ast.Target{Client: ast.Vulkan}}

func argumentsOf(f *ast.Func) []*ast.Node {
	var args []*ast.Node
	for _, p := range f.Params {
		args = append(args, &ast.Node{Type: p.Type})
	}
	return args
}

// Exact expands by itself, so it could disagree with the full list.
func TestExactFindsEachOverload(t *testing.T) {
	e := Env{440, ast.Compatibility, ast.Fragment, ast.Target{}} // which no other test has expanded
	for _, name := range e.Names() {
		for _, want := range e.expand(familiesNamed(name), nil) {
			got := e.Exact(name, argumentsOf(want.Func))
			if want.IsGeneric() != (got == nil) || got != nil && (got.Op != want.Op || !types.Identical(got.Func.Result, want.Func.Result)) {
				t.Errorf("Exact does not find %s", want.Func.Signature())
			}
		}
	}
	if o := e.Exact("max", []*ast.Node{{Type: types.FloatType}, {Type: types.IntType}}); o != nil {
		t.Errorf("max(float, int) is taken for %s", o.Func.Signature())
	}
}

func TestRequirement(t *testing.T) {
	es := Env{100, ast.ES, ast.Vertex, ast.Target{}}
	for _, test := range []struct {
		env        Env
		name, want string
	}{
		{vulkanFragment, "EmitVertex", "the geometry stage"},
		{vulkanFragment, "anyInvocation", "#version 460"},
		{vulkanFragment, "gl_VertexID", "the vertex stage and a target other than Vulkan"},
		{vulkanFragment, "gl_FragData", "the compatibility profile"},
		{vulkanFragment, "textureFoo", ""},
		{es, "texelFetchOffset", "#version 300 es"},
		{es, "gl_FrontFacing", "the fragment stage"},
	} {
		if got := test.env.Requirement(test.name); got != test.want {
			t.Errorf("%s needs %q, want %q", test.name, got, test.want)
		}
	}
}

// An unsized array learns its length in place, so two shaders must not share it.
func TestVariablesAreFresh(t *testing.T) {
	first, _ := vulkanFragment.Variable("gl_ClipDistance")
	first.Var.Type.NoteIndex(5)
	if second, _ := vulkanFragment.Variable("gl_ClipDistance"); second.Var.Type.ImplicitLen != 0 {
		t.Error("a second look-up sees the first one's indexing")
	}
}

func TestMembersOfAnonymousBlocks(t *testing.T) {
	e := Env{310, ast.ES, ast.Geometry, ast.Target{}}
	v, ok := e.Variable("gl_PointSize")
	if !ok || !v.Var.Anonymous || v.Var.Type.Record.Fields[v.Member].Name != "gl_PointSize" {
		t.Fatalf("gl_PointSize is %+v", v)
	}
	if got := e.MemberExtensions(v.Var, "gl_PointSize"); !slices.Equal(got, geometryPointSize) {
		t.Errorf("gl_PointSize needs %v", got)
	}
}

func BenchmarkExact(b *testing.B) {
	sampler := types.SamplerOf(types.SamplerType{Texel: types.Float, Dim: types.Dim2D})
	args := []*ast.Node{{Type: sampler}, {Type: types.VectorOf(types.Float, 2)}}
	for b.Loop() {
		if vulkanFragment.Exact("texture", args) == nil {
			b.Fatal("no overload")
		}
	}
}
