package lower

import (
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

const (
	vertex        ast.Stages = 1 << ast.Vertex
	hull          ast.Stages = 1 << ast.TessControl
	domain        ast.Stages = 1 << ast.TessEvaluation
	geometry      ast.Stages = 1 << ast.Geometry
	Pixel         ast.Stages = 1 << ast.Fragment
	compute       ast.Stages = 1 << ast.Compute
	mesh          ast.Stages = 1 << ast.Mesh
	amplification ast.Stages = 1 << ast.Task

	afterVertex  = hull | domain | geometry
	beforePixels = vertex | afterVertex | mesh
	groups       = compute | mesh | amplification
)

// A systemSemantic is a built-in variable in the stages that can read or write
// it. Elsewhere it is an ordinary input or output.
type systemSemantic struct {
	name    string
	builtIn types.BuiltIn
	in, out ast.Stages
}

// Names without the prefix SV_ are those of [[vk::builtin]].
var systemSemantics = [...]systemSemantic{
	{"SV_POSITION", types.BuiltInPosition, afterVertex, beforePixels},
	{"SV_POSITION", types.BuiltInFragCoord, Pixel, 0},
	{"SV_CLIPDISTANCE", types.BuiltInClipDistance, afterVertex | Pixel, beforePixels},
	{"SV_CULLDISTANCE", types.BuiltInCullDistance, afterVertex | Pixel, beforePixels},
	{"SV_VERTEXID", types.BuiltInVertexIndex, vertex, 0},
	{"SV_INSTANCEID", types.BuiltInInstanceIndex, vertex, 0},
	{"SV_STARTVERTEXLOCATION", types.BuiltInBaseVertex, vertex, 0},
	{"SV_STARTINSTANCELOCATION", types.BuiltInBaseInstance, vertex, 0},
	{"SV_PRIMITIVEID", types.BuiltInPrimitiveID, afterVertex | Pixel, geometry | mesh},
	{"SV_VIEWID", types.BuiltInViewIndex, beforePixels | Pixel, 0},
	{"SV_VIEWPORTARRAYINDEX", types.BuiltInViewportIndex, Pixel, vertex | domain | geometry | mesh},
	{"SV_RENDERTARGETARRAYINDEX", types.BuiltInLayer, Pixel, vertex | domain | geometry | mesh},
	{"SV_OUTPUTCONTROLPOINTID", types.BuiltInInvocationID, afterVertex, 0},
	{"SV_GSINSTANCEID", types.BuiltInInvocationID, afterVertex, 0},
	{"SV_TESSFACTOR", types.BuiltInTessLevelOuter, domain, hull},
	{"SV_INSIDETESSFACTOR", types.BuiltInTessLevelInner, domain, hull},
	{"SV_DOMAINLOCATION", types.BuiltInTessCoord, domain, 0},
	{"SV_ISFRONTFACE", types.BuiltInFace, Pixel, 0},
	{"SV_SAMPLEINDEX", types.BuiltInSampleID, Pixel, 0},
	{"SV_COVERAGE", types.BuiltInSampleMask, Pixel, Pixel},
	{"SV_BARYCENTRICS", types.BuiltInBaryCoord, Pixel, 0},
	{"SV_SHADINGRATE", types.BuiltInShadingRate, Pixel, 0},
	{"SV_SHADINGRATE", types.BuiltInPrimitiveShadingRate, 0, vertex | geometry | mesh},
	{"SV_CULLPRIMITIVE", types.BuiltInCullPrimitive, 0, mesh},
	{"SV_INNERCOVERAGE", types.BuiltInFragFullyCoveredNV, Pixel, 0},
	{"SV_DEPTH", types.BuiltInFragDepth, 0, Pixel},
	{"SV_DEPTHGREATEREQUAL", types.BuiltInFragDepthGreater, 0, Pixel},
	{"SV_DEPTHLESSEQUAL", types.BuiltInFragDepthLesser, 0, Pixel},
	{"SV_STENCILREF", types.BuiltInFragStencilRef, 0, Pixel},
	{"SV_DISPATCHTHREADID", types.BuiltInGlobalInvocationID, groups, 0},
	{"SV_GROUPTHREADID", types.BuiltInLocalInvocationID, groups, 0},
	{"SV_GROUPINDEX", types.BuiltInLocalInvocationIndex, groups, 0},
	{"SV_GROUPID", types.BuiltInWorkGroupID, groups, 0},

	{"PointSize", types.BuiltInPointSize, afterVertex, beforePixels},
	{"HelperInvocation", types.BuiltInHelperInvocation, Pixel, 0},
	{"BaseVertex", types.BuiltInBaseVertex, vertex, 0},
	{"BaseInstance", types.BuiltInBaseInstance, vertex, 0},
	{"DrawIndex", types.BuiltInDrawID, vertex | mesh | amplification, 0},
	{"DeviceIndex", types.BuiltInDeviceIndex, ast.AllStages, 0},
}

func (p *Program) namedBuiltIn(a *Attribute) types.BuiltIn {
	name := p.text(a)
	for _, s := range systemSemantics {
		if s.name == name && !strings.HasPrefix(name, "SV_") {
			return s.builtIn
		}
	}
	p.Errorf(a.Pos, "the built-in '%s' is not supported; there are PointSize, HelperInvocation, BaseVertex, BaseInstance, DrawIndex and DeviceIndex", name)
	return types.NotBuiltIn
}

// splitSemantic separates a semantic from the number that ends it.
func splitSemantic(semantic string) (name string, index int) {
	name = strings.TrimRight(semantic, "0123456789")
	if name != semantic {
		index, _ = strconv.Atoi(semantic[len(name):]) // too large a number comes out as the largest
	}
	return name, min(index, MaxSlot)
}

// builtInFor returns the built-in variable that an input or output stands for in this stage.
func (p *Program) builtInFor(d *Declared, storage types.Storage) types.BuiltIn {
	name, _ := splitSemantic(d.Qual.Layout().Semantic)
	known := !strings.HasPrefix(name, "SV_") || name == "SV_TARGET"
	for i := range systemSemantics {
		s := &systemSemantics[i]
		if s.name != name && s.builtIn != d.Qual.BuiltIn {
			continue
		}
		known = true
		if storage == types.In && s.in.Has(p.Opts.Stage) || storage == types.Out && s.out.Has(p.Opts.Stage) {
			return s.builtIn
		}
	}
	if !known {
		p.Errorf(d.Pos, "the semantic '%s' is not supported", name)
	} else if p.Rules.Strict && name == "SV_TARGET" && (p.Opts.Stage != ast.Fragment || storage != types.Out) {
		p.Errorf(d.Pos, "only the output of a pixel shader can be an SV_Target")
	}
	return types.NotBuiltIn
}

// builtInType returns the type that SPIR-V wants for a built-in variable declared as t.
func builtInType(b types.BuiltIn, t *types.Type) *types.Type {
	switch b {
	case types.BuiltInTessLevelOuter:
		return types.ArrayOf(types.FloatType, types.Length{N: 4})
	case types.BuiltInTessLevelInner:
		return types.ArrayOf(types.FloatType, types.Length{N: 2})
	case types.BuiltInTessCoord:
		return types.VectorOf(types.Float, 3)
	case types.BuiltInGlobalInvocationID, types.BuiltInLocalInvocationID, types.BuiltInWorkGroupID:
		return types.VectorOf(words.nearest(t.Kind), 3)
	case types.BuiltInSampleMask:
		return types.ArrayOf(types.Of(words.nearest(t.Kind)), types.Length{N: 1})
	}
	return t
}

// requiredType is builtInType for the variables that glslang takes as they are declared.
func requiredType(b types.BuiltIn, t *types.Type) *types.Type {
	switch b {
	case types.BuiltInPosition, types.BuiltInFragCoord:
		return types.VectorOf(types.Float, 4)
	case types.BuiltInBaryCoord, types.BuiltInBaryCoordNoPersp:
		return types.VectorOf(types.Float, 3)
	case types.BuiltInPointSize, types.BuiltInFragDepth:
		return types.FloatType
	case types.BuiltInFace, types.BuiltInHelperInvocation, types.BuiltInCullPrimitive, types.BuiltInFragFullyCoveredNV:
		return types.BoolType
	}
	return builtInType(b, types.Of(words.nearest(t.Kind)))
}

// A systemValue is a built-in variable that HLSL reads through a function.
type systemValue struct {
	name      string
	builtIn   types.BuiltIn
	kind      types.Kind
	rows      int // 0 for a matrix of four rows and three columns
	stages    ast.Stages
	transpose bool
}

const (
	hits     ast.Stages = 1<<ast.AnyHit | 1<<ast.ClosestHit
	objects  ast.Stages = hits | 1<<ast.Intersection
	alongRay ast.Stages = objects | 1<<ast.Miss
	tracers  ast.Stages = 1<<ast.RayGeneration | 1<<ast.ClosestHit | 1<<ast.Miss
	Rays     ast.Stages = alongRay | tracers | 1<<ast.Callable
)

var systemValues = [...]systemValue{
	{"WaveGetLaneCount", types.BuiltInSubgroupSize, types.Uint, 1, ast.AllStages, false},
	{"WaveGetLaneIndex", types.BuiltInSubgroupInvocationID, types.Uint, 1, ast.AllStages, false},
	{"DispatchRaysIndex", types.BuiltInLaunchID, types.Uint, 3, Rays, false},
	{"DispatchRaysDimensions", types.BuiltInLaunchSize, types.Uint, 3, Rays, false},
	{"WorldRayOrigin", types.BuiltInWorldRayOrigin, types.Float, 3, alongRay, false},
	{"WorldRayDirection", types.BuiltInWorldRayDirection, types.Float, 3, alongRay, false},
	{"RayTMin", types.BuiltInRayTmin, types.Float, 1, alongRay, false},
	{"RayTCurrent", types.BuiltInRayTmax, types.Float, 1, alongRay, false},
	{"RayFlags", types.BuiltInIncomingRayFlags, types.Uint, 1, alongRay, false},
	{"InstanceIndex", types.BuiltInInstanceID, types.Uint, 1, objects, false},
	{"InstanceID", types.BuiltInInstanceCustomIndex, types.Uint, 1, objects, false},
	{"GeometryIndex", types.BuiltInGeometryIndex, types.Uint, 1, objects, false},
	{"PrimitiveIndex", types.BuiltInPrimitiveID, types.Uint, 1, objects, false},
	{"ObjectRayOrigin", types.BuiltInObjectRayOrigin, types.Float, 3, objects, false},
	{"ObjectRayDirection", types.BuiltInObjectRayDirection, types.Float, 3, objects, false},
	{"ObjectToWorld4x3", types.BuiltInObjectToWorld, types.Float, 0, objects, false},
	{"WorldToObject4x3", types.BuiltInWorldToObject, types.Float, 0, objects, false},
	{"ObjectToWorld3x4", types.BuiltInObjectToWorld, types.Float, 0, objects, true},
	{"WorldToObject3x4", types.BuiltInWorldToObject, types.Float, 0, objects, true},
	{"ObjectToWorld", types.BuiltInObjectToWorld, types.Float, 0, objects, true},
	{"WorldToObject", types.BuiltInWorldToObject, types.Float, 0, objects, true},
	{"HitKind", types.BuiltInHitKind, types.Uint, 1, hits, false},
}

func lookupSystemValue(name string) *systemValue {
	for i := range systemValues {
		if systemValues[i].name == name {
			return &systemValues[i]
		}
	}
	return nil
}

func (p *Program) lowerSystemValue(s *site) *ast.Node {
	value := lookupSystemValue(s.name)
	p.RequireStage(s.pos, s.name, value.stages)
	t := types.MatrixOf(value.kind, 4, 3)
	if value.rows > 0 {
		t = types.VectorOf(value.kind, value.rows)
	}
	n := p.B.Use(s.pos, p.builtInInput(s.pos, "@gl_"+value.builtIn.String(), value.builtIn, t))
	if value.transpose {
		return p.B.Node(ast.OpTranspose, s.pos, types.MatrixOf(value.kind, 3, 4), n)
	}
	return n
}

// builtInInput returns the input variable of a built-in, which it makes if there is none yet.
func (p *Program) builtInInput(pos source.Pos, name string, b types.BuiltIn, t *types.Type) *ast.Var {
	key := builtInKey{b, types.In}
	if p.builtIns[key] == nil {
		q := types.Qualifier{Storage: types.In, BuiltIn: b}
		if p.Opts.Stage == ast.Fragment {
			q.Flags = types.Flat
		}
		p.builtIns[key] = p.B.Var(pos, name, t, q)
	}
	return p.builtIns[key]
}
