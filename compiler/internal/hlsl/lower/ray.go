package lower

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// rayInterface holds the variables through which ray tracing stages pass data.
type rayInterface struct {
	rayStructs map[string]*types.Type
	carriers   []*ast.Var // outgoing payloads, callable data and hit attributes
	reported   *ast.Var   // the attributes of an intersection shader
}

// BuiltInConstants are from the DirectX Raytracing specification, those of Barrier from Shader Model 6.8, and the scopes from SPIR-V's.
var BuiltInConstants = sync.OnceValue(func() map[string]int {
	return map[string]int{
		"RAY_FLAG_NONE": 0, "RAY_FLAG_FORCE_OPAQUE": 0x01, "RAY_FLAG_FORCE_NON_OPAQUE": 0x02,
		"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH": 0x04, "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER": 0x08,
		"RAY_FLAG_CULL_BACK_FACING_TRIANGLES": 0x10, "RAY_FLAG_CULL_FRONT_FACING_TRIANGLES": 0x20,
		"RAY_FLAG_CULL_OPAQUE": 0x40, "RAY_FLAG_CULL_NON_OPAQUE": 0x80,
		"RAY_FLAG_SKIP_TRIANGLES": skipTriangles, "RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES": skipProcedural,
		"HIT_KIND_TRIANGLE_FRONT_FACE": 0xfe, "HIT_KIND_TRIANGLE_BACK_FACE": 0xff,
		"COMMITTED_NOTHING": 0, "COMMITTED_TRIANGLE_HIT": 1, "COMMITTED_PROCEDURAL_PRIMITIVE_HIT": 2,
		"CANDIDATE_NON_OPAQUE_TRIANGLE": 0, "CANDIDATE_PROCEDURAL_PRIMITIVE": 1,
		"UAV_MEMORY": deviceMemory, "GROUP_SHARED_MEMORY": groupMemory, "NODE_INPUT_MEMORY": 4, "NODE_OUTPUT_MEMORY": 8, "ALL_MEMORY": 0xf,
		"GROUP_SYNC": groupSync, "GROUP_SCOPE": 2, "DEVICE_SCOPE": 4,

		"vk::CrossDeviceScope": 0, "vk::DeviceScope": 1, "vk::WorkgroupScope": 2, "vk::SubgroupScope": 3,
		"vk::InvocationScope": 4, "vk::QueueFamilyScope": 5,
	}
})

const skipTriangles, skipProcedural = 0x100, 0x200

// noteRayFlags declares what the flags that skip a kind of primitive need. Flags that are not constant may hold them.
func (p *Program) noteRayFlags(flags *ast.Node) {
	if value, known := ConstantInt(flags); !known || value&(skipTriangles|skipProcedural) != 0 {
		p.WhenReached(func() { p.Unit.Modes.PrimitiveCulling = true })
	}
}

const (
	RayDescName    = "RayDesc"
	AttributesName = "BuiltInTriangleIntersectionAttributes"
)

// RayStruct returns RayDesc or BuiltInTriangleIntersectionAttributes.
func (p *Program) RayStruct(name string) *types.Type {
	if t := p.rayStructs[name]; t != nil {
		return t
	}
	r := &Record{Plain: types.StructOf(&types.Record{Name: name}), Defined: true}
	r.Members = []Declared{{Name: "barycentrics", Type: types.VectorOf(types.Float, 2)}}
	if point := types.VectorOf(types.Float, 3); name == RayDescName {
		r.Members = []Declared{
			{Name: "Origin", Type: point}, {Name: "TMin", Type: types.FloatType}, {Name: "Direction", Type: point}, {Name: "TMax", Type: types.FloatType},
		}
	}
	p.Records[r.Plain.Record] = r
	p.CompleteStruct(r)
	Put(&p.rayStructs, name, r.Plain)
	return r.Plain
}

// bindRayParameters turns the entry point's parameters into the stage's
// variables. They are not copied, since IgnoreHit never returns.
func (p *Program) bindRayParameters(f *Function) {
	var storages []types.Storage
	switch p.Opts.Stage {
	case ast.AnyHit, ast.ClosestHit:
		storages = []types.Storage{types.RayPayloadIn, types.HitAttribute}
	case ast.Miss:
		storages = []types.Storage{types.RayPayloadIn}
	case ast.Callable:
		storages = []types.Storage{types.CallableDataIn}
	}
	if len(f.Parameters) > len(storages) || f.Result.Kind != types.Void {
		p.Fatalf(f.Pos, "the entry point of the %s stage is void, and takes at most %d parameters", p.Opts.Stage, len(storages))
	}
	for i := range f.Parameters {
		param := &f.Parameters[i]
		if !IsData(param.Type) && !holdsOnlyPointers(param.Type) {
			p.Fatalf(param.Pos, "a %s cannot pass between ray tracing stages", TypeName(param.Type))
		}
		param.Var.Qual = types.Qualifier{Storage: storages[i]}
		p.Unit.Globals = append(p.Unit.Globals, param.Var)
	}
	f.Params = nil
	p.useExtension("GL_EXT_ray_tracing")
}

// carrier returns the variable of a storage that passes values of type t.
func (p *Program) carrier(pos source.Pos, storage types.Storage, t *types.Type) *ast.Node {
	i := slices.IndexFunc(p.carriers, func(v *ast.Var) bool { return v.Qual.Storage == storage && types.Identical(v.Type, t) })
	if i < 0 {
		i = len(p.carriers)
		v := p.B.Var(pos, "@"+TypeName(t), t, types.Qualifier{Storage: storage})
		if storage != types.HitAttribute {
			p.B.EditLayout(&v.Qual).Location = types.Some(i)
		}
		p.carriers, p.Unit.Globals = append(p.carriers, v), append(p.Unit.Globals, v)
	}
	return p.B.Use(pos, p.carriers[i])
}

// callWithData runs an instruction whose last operand is the location of data that it reads and writes.
func (p *Program) callWithData(s steps, pos source.Pos, op spirv.Op, storage types.Storage, args []*ast.Node, data *ast.Node) *ast.Node {
	if ast.AnyInvalid(args...) || !p.checkWritable(data.Pos, data) {
		return p.B.Invalid(pos)
	}
	data = p.shareTarget(&s, data)
	carrier := p.carrier(pos, storage, data.Type)
	location := p.B.Int(pos, carrier.Qual.Layout().Location.Int())
	p.add(&s, p.move(pos, carrier, data), p.instruction(pos, op, types.VoidType, append(args, location)...), p.Assign(pos, ast.OpAssign, data, carrier))
	return p.Sequence(pos, s...)
}

func (p *Program) lowerTraceRay(s *site) *ast.Node {
	const rayAt, payloadAt = 6, 7
	if len(s.args) != payloadAt+1 || !IsConvertible(s.args[0].Type, types.Of(types.AccelerationStructure)) ||
		s.args[rayAt].Type != p.RayStruct(RayDescName) || !IsData(s.args[payloadAt].Type) {
		return nil
	}
	if !p.RequireStage(s.pos, s.name, tracers) {
		return p.B.Int(s.pos, 0)
	}
	var before steps
	args := []*ast.Node{p.argument(s.args[0], types.Of(types.AccelerationStructure))}
	for _, arg := range s.args[1:rayAt] {
		args = append(args, p.argument(arg, types.UintType))
	}
	if s.args[1].IsConstant() {
		p.noteRayFlags(args[1])
	}
	ray := p.share(&before, s.args[rayAt])
	for i := range ray.Type.Parts() {
		args = append(args, p.part(s.pos, ray, i))
	}
	return p.callWithData(before, s.pos, spirv.OpTraceRayKHR, types.RayPayload, args, s.args[payloadAt])
}

func (p *Program) lowerCallShader(s *site) *ast.Node {
	if len(s.args) != 2 || !IsData(s.args[1].Type) {
		return nil
	}
	if !p.RequireStage(s.pos, s.name, tracers|1<<ast.Callable) {
		return p.B.Int(s.pos, 0)
	}
	return p.callWithData(nil, s.pos, spirv.OpExecuteCallableKHR, types.CallableData, []*ast.Node{p.argument(s.args[0], types.UintType)}, s.args[1])
}

func (p *Program) lowerReportHit(s *site) *ast.Node {
	if len(s.args) != 3 || !IsData(s.args[2].Type) {
		return nil
	}
	if !p.RequireStage(s.pos, s.name, 1<<ast.Intersection) {
		return p.filled(s.pos, types.BoolType, 0)
	}
	attributes := p.carrier(s.pos, types.HitAttribute, s.args[2].Type)
	p.WhenReached(func() {
		if p.reported = cmp.Or(p.reported, attributes.Var); p.reported != attributes.Var {
			p.Errorf(s.pos, "all hits that one shader reports must have one type of attributes")
		}
		p.Unit.Globals = slices.DeleteFunc(p.Unit.Globals, func(v *ast.Var) bool { return v.Qual.Storage == types.HitAttribute && v != p.reported })
	})
	report := p.instruction(s.pos, spirv.OpReportIntersectionKHR, types.BoolType,
		p.argument(s.args[0], types.FloatType), p.argument(s.args[1], types.UintType))
	return p.then(s.pos, steps{p.move(s.pos, attributes, s.args[2])}, report)
}

func (p *Program) lowerEndAnyHit(s *site) *ast.Node {
	p.RequireStage(s.pos, s.name, 1<<ast.AnyHit)
	return p.B.Statement(s.op, s.pos)
}
