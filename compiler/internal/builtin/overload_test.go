package builtin_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A callSet is a shader that calls the overloads of its environment that no earlier one has called.
type callSet struct {
	file    string
	version int
	client  ast.Client
	header  string
	skip    string // matches the names that need a shader of their own
	again   string // matches the names that it calls again
	enable  []ext.ID
}

// The extensions that calls need beside those that their overloads name.
var lateFunctions = []ext.ID{
	ext.KHR_memory_scope_semantics, ext.EXT_texture_shadow_lod, ext.EXT_samplerless_texture_functions, ext.EXT_shader_quad_control,
}

var sizedTypes = append([]ext.ID{
	ext.EXT_shader_explicit_arithmetic_types, ext.EXT_shader_image_int64,
	ext.EXT_shader_subgroup_extended_types_int8, ext.EXT_shader_subgroup_extended_types_int16,
	ext.EXT_shader_subgroup_extended_types_int64, ext.EXT_shader_subgroup_extended_types_float16,
	ext.EXT_shader_atomic_int64, ext.EXT_shader_atomic_float, ext.EXT_shader_atomic_float2, ext.NV_shader_atomic_fp16_vector,
	ext.ARB_fragment_shader_interlock,
	ext.AMD_gpu_shader_half_float, ext.AMD_gpu_shader_half_float_fetch,
}, lateFunctions...)

const (
	workgroup = "layout(local_size_x = 4) in;"
	meshes    = workgroup + "layout(triangles, max_vertices = 3, max_primitives = 1) out;"
	payloads  = "layout(location = 1) rayPayloadEXT vec4 payload; layout(location = 1) callableDataEXT vec3 data;"
)

var callSets = []callSet{
	{file: "all.frag", version: 460, client: ast.Vulkan, enable: sizedTypes, skip: "AttachmentReadEXT$"},
	{file: "tile.frag", version: 460, client: ast.Vulkan},
	{file: "all.comp", version: 460, client: ast.Vulkan, header: workgroup, enable: []ext.ID{ext.EXT_ray_query}},
	{file: "all.geom", version: 460, client: ast.Vulkan, header: "layout(points) in; layout(points, max_vertices = 1) out; layout(location = 0, stream = 1) out float streamed;"},
	{file: "all.task", version: 460, client: ast.Vulkan, header: workgroup},
	{file: "ext.mesh", version: 460, client: ast.Vulkan, header: meshes, skip: "NV$"},
	{file: "nv.mesh", version: 460, client: ast.Vulkan, header: meshes},
	{
		file: "ext.rgen", version: 460, client: ast.Vulkan, skip: "NV$",
		header: payloads + "layout(location = 1) hitObjectAttributeEXT vec2 attributes;",
	},
	{
		file: "nv.rgen", version: 460, client: ast.Vulkan, skip: "^(trace|executeCallable)NV", enable: []ext.ID{ext.EXT_ray_tracing},
		header: payloads + "layout(location = 1) hitObjectAttributeNV vec2 attributes;",
	},
	{file: "old.rgen", version: 460, client: ast.Vulkan, header: strings.ReplaceAll(payloads, "EXT", "NV")},
	{file: "ext.rint", version: 460, client: ast.Vulkan, skip: "NV$"},
	{file: "nv.rint", version: 460, client: ast.Vulkan},
	{file: "nv.rahit", version: 460, client: ast.Vulkan},
	{file: "counters.vert", version: 460, client: ast.OpenGL},
	{file: "arb.vert", version: 450, client: ast.OpenGL},
	{file: "legacy.frag", version: 120, enable: []ext.ID{ext.ARB_texture_rectangle}},
	{file: "es.frag", version: 100, enable: []ext.ID{ext.OES_texture_3D, ext.OES_EGL_image_external, ext.EXT_YUV_target}, skip: "^(texture(Size|Proj)?|texelFetch)$"},
	{file: "external.frag", version: 300, enable: []ext.ID{ext.OES_EGL_image_external_essl3, ext.EXT_YUV_target}},

	// Stages without derivatives, and the precisions of ESSL, change what the same overloads give.
	{file: "again.vert", version: 460, client: ast.Vulkan, again: "^(tex|sparseTex)", enable: sizedTypes},
	{file: "es320.frag", version: 320, client: ast.Vulkan, again: "[^A-Z].$", enable: lateFunctions},
}

func (s callSet) env() builtin.Env {
	stage, _ := compiler.Classify(s.file)
	env := builtin.Env{Version: s.version, Stage: ast.Stage(stage - 1), Target: ast.Target{Client: s.client}}
	switch s.version {
	case 100, 300, 310, 320:
		env.Profile = ast.ES
	case 450, 460:
		env.Profile = ast.Core
	}
	return env
}

// untestable matches the calls that glslang gets wrong.
var untestable = regexp.MustCompile(strings.Join([]string{
	`^ftransform`,                 // its dump has no name for it
	`^halfBitsToInt16\(f16vec3\)`, // its table misspells it
	`^texture\(samplerCubeArrayShadow, vec4, float, float\)`, // it drops the bias
	`^sparseTextureGrad\w+\(\w+CubeArrayShadow`,              // it writes the texel through a value
	`^bit(Count|field\w+)\((u?int|[iu])(8|16|64)`,            // Vulkan lacks these widths; package compiler tests ours
}, "|"))

// biased matches the calls with a bias or a clamp that every stage has. Without derivatives, glslang's module is invalid.
var biased = regexp.MustCompile(`^texture(Offset)?\(sampler2DArrayShadow, vec4, (ivec2, )?float\)|^textureFootprint(ClampNV|NV.*float\))`)

// write returns the shader, and adds its overloads to called.
func (s callSet) write(called map[string]bool) string {
	env := s.env()
	c := newCaller(env)
	c.enable(s.enable...)
	matches := func(pattern, name string) bool { return pattern != "" && regexp.MustCompile(pattern).MatchString(name) }
	for _, name := range env.Names() {
		again, skip := matches(s.again, name), matches(s.skip, name)
		for _, o := range env.Functions(name) {
			signature := o.Func.Signature()
			if called[signature] && !again || o.IsGeneric() || skip || untestable.MatchString(signature) {
				continue
			}
			if env.Profile == ast.ES && !inESSL(o) || env.Stage == ast.Vertex && biased.MatchString(signature) {
				continue
			}
			called[signature] = true
			c.call(o)
		}
	}
	return c.source(s.header)
}

// inESSL reports whether ESSL has an overload, and all of its types without extensions.
func inESSL(o *builtin.Overload) bool {
	isPlain := func(t *types.Type) bool {
		return t.Kind == types.Void || t.Kind == types.Sampler && t.Sampler.Texel.Bits() == 32 || t.Kind.IsBasic() && t.Kind.Bits() == 32
	}
	return o.Func.Signature() != "textureOffset(sampler2DArrayShadow, vec4, ivec2)" && isPlain(o.Func.Result) &&
		!slices.ContainsFunc(o.Func.Params, func(p *ast.Var) bool { return !isPlain(p.Type) })
}

// TestEveryOverload calls each overload, and compares the module, or the tree where there is no SPIR-V.
func TestEveryOverload(t *testing.T) {
	called := map[string]bool{}
	for _, set := range callSets {
		text := set.write(called)
		t.Run(set.file, func(t *testing.T) {
			t.Parallel()
			compare(t, set, text)
		})
	}
	t.Logf("%d overloads", len(called))
	checkNothingIsLeft(t, called)
}

func compare(t *testing.T, set callSet, text string) {
	t.Helper()
	var trees strings.Builder
	options := compiler.Options{AutoBindings: true, AutoLocations: true}
	flags := []string{"--amb", "--aml"}
	switch set.client {
	case ast.Vulkan:
		options.Target, flags = compiler.Vulkan1_3, append(flags, "-V", "--target-env", "vulkan1.3")
	case ast.OpenGL:
		options.Target, flags = compiler.OpenGL, append(flags, "-G")
	default:
		options, flags = compiler.Options{Target: compiler.NoTarget, Trees: &trees}, []string{"-i", "-l"}
	}
	results, err := compiler.CompileProgram(&options, compiler.Source{Name: set.file, Text: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	// These outputs run to megabytes, so the golden file holds only a digest.
	digest := sha256.Sum256(fmt.Append(nil, trees.String(), results[0].SPIRV))
	reftest.Golden(t, filepath.Join("testdata", t.Name()+".sha256"), fmt.Sprintf("%x\n", digest))
	if want := reftest.GlslangSource(t, set.file, text, flags...).Accepted(t); set.client == ast.NoClient {
		reftest.SameDump(t, want.Text, trees.String())
	} else {
		reftest.SameModule(t, want.Module, results[0].SPIRV)
	}
}

// checkNothingIsLeft looks in every environment for overloads that nothing calls.
// Generic functions are called by the shaders in testdata/same/builtin.
func checkNothingIsLeft(t *testing.T, called map[string]bool) {
	t.Helper()
	files, _ := filepath.Glob("../../testdata/same/builtin/*")
	var written string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		written += string(text)
	}
	for _, env := range builtin.SampleEnvs() {
		for _, name := range env.Names() {
			for _, o := range env.Functions(name) {
				signature := o.Func.Signature()
				if !called[signature] && !untestable.MatchString(signature) && (!o.IsGeneric() || !strings.Contains(written, name+"(")) {
					t.Errorf("no test calls %s", signature)
					called[signature] = true
				}
			}
		}
	}
}
