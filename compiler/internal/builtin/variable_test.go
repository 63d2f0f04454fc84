package builtin_test

import (
	"cmp"
	"regexp"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// TestEveryVariable reads each input and constant, and writes each output.
func TestEveryVariable(t *testing.T) {
	const nvRays, extMeshes = `^gl_(Launch|World|Object|Ray|Incoming|Instance|HitKind).*NV$`, `^gl_(Mesh|Primitive).*EXT$`
	sets := []callSet{
		{file: "a.vert"},
		{file: "a.tesc", header: "layout(vertices = 3) out;"},
		{file: "a.tese", header: "layout(triangles) in;"},
		{file: "a.geom", header: "layout(points) in; layout(points, max_vertices = 1) out;"},
		{file: "a.frag", skip: "^gl_(BaryCoord(NoPersp)?NV|FragmentSizeNV|InvocationsPerPixelNV)"},
		{file: "nv.frag", skip: "^gl_(BaryCoord|Frag).*EXT"},
		{file: "a.comp", header: workgroup},
		{file: "ext.task", header: workgroup, skip: "^gl_(Mesh|Task).*NV$"},
		{file: "nv.task", header: workgroup, skip: "^gl_NumWorkGroups", enable: []ext.ID{ext.NV_mesh_shader}},
		{file: "ext.mesh", header: meshes, skip: "^gl_(Mesh|Primitive).*NV$|PointIndices|LineIndices"},
		{file: "nv.mesh", header: meshes, skip: extMeshes + "|^gl_NumWorkGroups", enable: []ext.ID{ext.NV_mesh_shader}},
		{file: "nv.rahit", skip: "^gl_(Launch|World|Object|RayT|Incoming|Instance|HitKind|Geometry).*EXT$", enable: []ext.ID{ext.NV_ray_tracing}},
	}
	// glslang transposes both spellings of a transform in a shader that has both.
	sets = append(sets, callSet{file: "transposed.rchit", skip: nvRays + "|To(World|Object)EXT"})
	for _, stage := range []string{"rgen", "rint", "rahit", "rchit", "rmiss", "rcall"} {
		sets = append(sets, callSet{file: "a." + stage, skip: nvRays + "|3x4"})
	}
	for _, set := range sets {
		set.version, set.client = 460, ast.Vulkan
		t.Run(set.file, func(t *testing.T) {
			t.Parallel()
			c := newCaller(set.env())
			c.enable(append(set.enable, ext.ARB_gpu_shader_int64)...)
			skip := regexp.MustCompile(cmp.Or(set.skip, "^$") + "|^gl_Tile") // to which glslang gives no capability
			for _, name := range c.env.Names() {
				if !skip.MatchString(name) {
					c.useVariable(name)
				}
			}
			compare(t, set, c.source(set.header))
		})
	}
}

func (c *caller) useVariable(name string) {
	v, ok := c.env.Variable(name)
	if !ok || v.IsType {
		return
	}
	c.enableOneOf(v.Extensions)
	t, isOutput := v.Var.Type, v.Var.Qual.Storage.IsOutput()
	switch {
	case v.Member >= 0:
		c.use(name, t.Record.Fields[v.Member].Type, isOutput)
	case t.Kind == types.Block:
		element := name + "[0]."
		if name == "gl_out" {
			element = name + "[gl_InvocationID]."
		}
		for _, f := range t.Record.Fields {
			if !f.Qual.Has(types.PerView) { // which cannot be used beside their plain forms
				c.enableOneOf(c.env.MemberExtensions(v.Var, f.Name))
				c.use(element+f.Name, f.Type, isOutput)
			}
		}
	default:
		c.use(name, t, isOutput)
	}
}

func (c *caller) use(text string, t *types.Type, writes bool) {
	for ; t.IsArray(); t = t.Elem {
		text += "[0]"
	}
	if value := c.variable("value", t, ""); writes {
		c.calls = append(c.calls, text+" = "+value+";")
	} else {
		c.calls = append(c.calls, value+" = "+text+";")
	}
}
