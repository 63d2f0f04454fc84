package builtin_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A caller writes a shader that calls overloads. Each argument is a variable of
// its own, so that swapped operands show.
type caller struct {
	env          builtin.Env
	extensions   map[ext.ID]bool
	declarations map[string]string // by name
	calls        []string
	locations    int
}

func newCaller(env builtin.Env) *caller {
	return &caller{env: env, extensions: map[ext.ID]bool{}, declarations: map[string]string{}}
}

func (c *caller) source(header string) string {
	version := fmt.Sprint("#version ", c.env.Version)
	if c.env.Profile != ast.NoProfile && c.env.Version > 100 {
		version += " " + c.env.Profile.String()
	}
	lines := []string{version}
	for _, id := range slices.Sorted(maps.Keys(c.extensions)) {
		lines = append(lines, "#extension "+id.String()+" : enable")
	}
	lines = append(lines, header)
	for _, name := range slices.Sorted(maps.Keys(c.declarations)) {
		lines = append(lines, c.declarations[name])
	}
	return strings.Join(slices.Concat(lines, []string{"void main() {"}, c.calls, []string{"}\n"}), "\n")
}

func (c *caller) enable(ids ...ext.ID) {
	for _, id := range ids {
		c.extensions[id] = true
	}
}

// enableOneOf enables the last of some alternatives, which is the newest, unless one is on.
func (c *caller) enableOneOf(ids []ext.ID) {
	if len(ids) > 0 && !slices.ContainsFunc(ids, func(id ext.ID) bool { return c.extensions[id] }) {
		c.enable(ids[len(ids)-1])
	}
}

func (c *caller) call(o *builtin.Overload) {
	c.enableOneOf(o.Extensions)
	args := make([]string, len(o.Func.Params))
	for i := range args {
		args[i] = cmp.Or(constantArgument(o, i), c.variableArgument(o, i))
	}
	text := o.Func.Name + "(" + strings.Join(args, ", ") + ");"
	if t := o.Func.Result; t.Kind != types.Void {
		text = c.variable("result", t, "") + " = " + text
	}
	c.calls = append(c.calls, text)
}

// constantArgument returns the argument for a parameter that must be constant, or "".
func constantArgument(o *builtin.Overload, i int) string {
	params := o.Func.Params
	t, features := params[i].Type, o.Op.Sampling()
	switch {
	case o.Op.IsBarrier() || o.Op.IsAtomic() || o.Op.IsImageAtomic():
		return semanticsArgument(o, i)
	case features.Has(ast.SampleOffsets) && t.IsArray():
		return "ivec2[](ivec2(0, 1), ivec2(2, 3), ivec2(4, 5), ivec2(6, 7))"
	case features.Has(ast.SampleOffset|ast.SampleGather) && i > 1 && t.Kind == types.Int && params[i].Qual.Storage == types.ParamIn:
		return fmt.Sprintf("%s(%d)", t, i%4)
	case o.Op == ast.OpInstruction && t == types.BoolType && params[0].Type.Kind == types.RayQuery:
		return "true"
	case i == 1 && (o.Op == ast.OpSwizzleInvocations || o.Op == ast.OpSwizzleInvocationsMasked):
		return t.String() + "(2)"
	case o.Op == ast.OpEmitStreamVertex || o.Op == ast.OpEndStreamPrimitive:
		return "1"
	case i > 0 && t == types.UintType && (o.Op.IsSubgroup() || o.Op == ast.OpInterpolateAtVertex):
		return fmt.Sprintf("%du", 2*i)
	case o.Op == ast.OpInstruction:
		if located, _ := ast.LocationOperand(o.Func); located == i {
			return "1"
		}
	}
	return ""
}

func semanticsArgument(o *builtin.Overload, i int) string {
	params := o.Func.Params
	order := "gl_SemanticsAcquire"
	if o.Op == ast.OpAtomicStore || o.Op == ast.OpImageAtomicStore || o.Op == ast.OpBarrierArrive {
		order = "gl_SemanticsRelease"
	}
	tail, data := []string{"gl_ScopeWorkgroup", "gl_StorageSemanticsBuffer", order}, 2
	switch o.Op {
	case ast.OpAtomicCompSwap, ast.OpImageAtomicCompSwap:
		tail, data = append(tail, "0", "0"), 3
	case ast.OpAtomicLoad, ast.OpImageAtomicLoad:
		data = 1
	case ast.OpMemoryBarrier:
		data = 0
	case ast.OpBarrier, ast.OpBarrierArrive, ast.OpBarrierWait:
		tail, data = append([]string{"gl_ScopeSubgroup"}, tail...), 0
	}
	if s := params[0].Type.Sampler; s.MS {
		data += 2
	} else if s.Class == types.Image {
		data++
	}
	if i < data {
		return ""
	}
	return tail[i-data]
}

func (c *caller) variableArgument(o *builtin.Overload, i int) string {
	t, role := o.Func.Params[i].Type, fmt.Sprint("arg", i)
	switch {
	case constantArgument(o, i) != "":
		return ""
	case i == 0 && o.Op.IsAtomic():
		return c.variable("memory", t, "buffer")
	case i == 0 && o.Op == ast.OpInterpolateAtVertex:
		return c.variable("vertices", t, "__explicitInterpAMD in")
	case i == 0 && o.Op.IsInterpolation():
		return c.variable("input", t, "flat in")
	case t.Sampler.Class == types.Image:
		format := imageFormat(o, t.Sampler.Texel)
		return c.variable(format, t, "layout("+format+") uniform")
	case t.Sampler.Class == types.SubpassInput:
		return c.variable(role, t, "layout(input_attachment_index = 0) uniform")
	case t.Sampler.Class == types.Attachment:
		return c.variable(role, t, "tileImageEXT")
	case t.Kind == types.AtomicUint:
		return c.variable(role, t, "layout(binding = 0) uniform")
	case t.Kind == types.Sampler, t.Kind == types.AccelerationStructure:
		return c.variable(role, t, "uniform")
	default:
		return c.variable(role, t, "")
	}
}

func imageFormat(o *builtin.Overload, texel types.Kind) string {
	if t := o.Func.Result; o.Op.IsImageAtomic() && t.IsVector() {
		return map[uint8]string{2: "rg16f", 4: "rgba16f"}[t.Rows]
	}
	return map[types.Kind]string{
		types.Float: "r32f", types.Float16: "r32f", types.Int: "r32i", types.Uint: "r32ui", types.Int64: "r64i", types.Uint64: "r64ui",
	}[texel]
}

var kindExtensions = map[types.Kind]ext.ID{
	types.BFloat16: ext.EXT_bfloat16, types.FloatE5M2: ext.EXT_float_e5m2, types.FloatE4M3: ext.EXT_float_e4m3,
	types.RayQuery: ext.EXT_ray_query,
}

// variable declares a global once, and returns its name. Arguments differ in precision.
func (c *caller) variable(role string, t *types.Type, qualifiers string) string {
	name := role + "_" + strings.NewReplacer("[", "_", "]", "", "<", "_", ">", "", ", ", "_", "__", "").Replace(t.String())
	if c.declarations[name] != "" {
		return name
	}
	if id, ok := kindExtensions[t.Kind]; ok {
		c.enable(id)
	}
	if t.Shape == types.LongVector {
		c.enable(ext.EXT_long_vector)
	}
	precision := ""
	if (t.Kind.HasPrecision() || t.IsOpaque() && t.Kind <= types.Sampler) && (c.env.Profile == ast.ES || c.env.Version >= 130) {
		precision = cmp.Or(map[string]string{"arg1": "lowp", "arg2": "highp", "value": "highp"}[role], "mediump")
	}
	declaration := fmt.Sprintf("%s %s %s;", precision, t, name)
	if c.extensions[ext.NV_ray_tracing] {
		declaration = strings.Replace(declaration, "accelerationStructureEXT ", "accelerationStructureNV ", 1)
	}
	switch {
	case qualifiers == "buffer":
		declaration = fmt.Sprintf("buffer Block_%s { %s };", name, declaration)
	case strings.HasSuffix(qualifiers, " in") && c.env.Target.Client != ast.NoClient, qualifiers == "tileImageEXT":
		declaration = fmt.Sprintf("layout(location = %d) %s %s", c.locations, qualifiers, declaration)
		c.locations += 2
	default:
		declaration = qualifiers + " " + declaration
	}
	c.declarations[name] = declaration
	return name
}
