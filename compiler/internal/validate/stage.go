package validate

// This file says which stages have each storage class and each built-in.

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// stages is a set of execution models.
type stages uint16

const (
	vertex stages = 1 << iota
	tessControl
	tessEvaluation
	geometry
	fragment
	compute
	rayGeneration
	intersection
	anyHit
	closestHit
	miss
	callable
	taskEXT
	meshEXT
	taskNV
	meshNV

	task       = taskEXT | taskNV
	mesh       = meshEXT | meshNV
	workgroups = compute | task | mesh
	patches    = tessControl | tessEvaluation
	hits       = intersection | anyHit | closestHit
	rays       = rayGeneration | hits | miss | callable
	preRaster  = vertex | patches | geometry | mesh
	anyStage   = ^stages(0)
)

var stageNames = [...]string{
	"vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute",
	"ray generation", "intersection", "any-hit", "closest-hit", "miss", "callable", "task", "mesh", "task", "mesh",
}

func (s stages) String() string {
	var names []string
	for i, name := range stageNames {
		if s&(1<<i) != 0 && (1<<i < taskNV || s&(1<<(i-2)) == 0) {
			names = append(names, name)
		}
	}
	if n := len(names); n > 1 {
		return strings.Join(names[:n-1], ", ") + " or " + names[n-1]
	}
	return strings.Join(names, "")
}

func stageOf(model spirv.ExecutionModel) stages {
	switch {
	case model <= spirv.ExecutionModelGLCompute:
		return vertex << model
	case model >= spirv.ExecutionModelRayGenerationKHR && model <= spirv.ExecutionModelCallableKHR:
		return rayGeneration << (model - spirv.ExecutionModelRayGenerationKHR)
	case model == spirv.ExecutionModelTaskEXT || model == spirv.ExecutionModelMeshEXT:
		return taskEXT << (model - spirv.ExecutionModelTaskEXT)
	case model == spirv.ExecutionModelTaskNV || model == spirv.ExecutionModelMeshNV:
		return taskNV << (model - spirv.ExecutionModelTaskNV)
	}
	return 0
}

// outside reports whether no entry point is of those stages. So a module of
// several stages is given the benefit of the doubt.
func (c *checker) outside(allowed stages) bool { return c.stages&allowed == 0 }

// requireStage reports the instruction being checked unless the module is of one of the stages.
func (c *checker) requireStage(what string, allowed stages) {
	if c.outside(allowed) {
		c.fail("%s is for %v shaders, and not for %v shaders", what, allowed, c.stages)
	}
}

// stagesOfClass gives Vulkan's rules 04644, 04645, 04698 to 04705 and 07119.
func stagesOfClass(class spirv.StorageClass) (what string, allowed stages) {
	switch class {
	case spirv.StorageClassOutput:
		return "an output", anyStage &^ (compute | rays)
	case spirv.StorageClassWorkgroup:
		return "shared by a workgroup", workgroups
	case spirv.StorageClassRayPayloadKHR:
		return "a ray payload", rayGeneration | closestHit | miss
	case spirv.StorageClassIncomingRayPayloadKHR:
		return "an incoming ray payload", anyHit | closestHit | miss
	case spirv.StorageClassHitAttributeKHR:
		return "a hit attribute", hits
	case spirv.StorageClassCallableDataKHR:
		return "callable data", rayGeneration | closestHit | miss | callable
	case spirv.StorageClassIncomingCallableDataKHR:
		return "incoming callable data", callable
	case spirv.StorageClassShaderRecordBufferKHR:
		return "a shader record", rays
	case spirv.StorageClassTaskPayloadWorkgroupEXT:
		return "a task payload", taskEXT | meshEXT
	case spirv.StorageClassHitObjectAttributeNV, spirv.StorageClassHitObjectAttributeEXT:
		return "a hit object's attribute", rayGeneration | closestHit | miss
	}
	return "", anyStage
}

// A builtIn is what Vulkan's chapter "Built-In Variables" asks of one.
type builtIn struct {
	typ     string // as shapeOf spells it
	in, out stages
}

func builtInRule(b spirv.BuiltIn) (rule builtIn, known bool) {
	switch b {
	case spirv.BuiltInPosition:
		rule = builtIn{"float4", patches | geometry, preRaster}
	case spirv.BuiltInPointSize:
		rule = builtIn{"float", patches | geometry | mesh, preRaster}
	case spirv.BuiltInClipDistance, spirv.BuiltInCullDistance:
		rule = builtIn{"float[]", patches | geometry | fragment, preRaster}
	case spirv.BuiltInVertexIndex, spirv.BuiltInInstanceIndex, spirv.BuiltInBaseVertex, spirv.BuiltInBaseInstance:
		rule = builtIn{"int", vertex, 0}
	case spirv.BuiltInVertexId:
		rule = builtIn{"int", 0, 0}
	case spirv.BuiltInDrawIndex:
		rule = builtIn{"int", vertex | task | mesh, 0}
	case spirv.BuiltInPrimitiveId:
		rule = builtIn{"int", patches | geometry | fragment | hits, geometry | mesh}
	case spirv.BuiltInInvocationId:
		rule = builtIn{"int", tessControl | geometry, 0}
	case spirv.BuiltInLayer, spirv.BuiltInViewportIndex:
		rule = builtIn{"int", fragment, preRaster &^ tessControl}
	case spirv.BuiltInPrimitiveShadingRateKHR:
		rule = builtIn{"int", 0, vertex | geometry | mesh}
	case spirv.BuiltInCullPrimitiveEXT:
		rule = builtIn{"bool", 0, mesh}
	case spirv.BuiltInViewIndex:
		rule = builtIn{"int", anyStage &^ compute, 0}
	case spirv.BuiltInTessLevelOuter, spirv.BuiltInTessLevelInner:
		rule = builtIn{"float[]", tessEvaluation, tessControl}
	case spirv.BuiltInTessCoord:
		rule = builtIn{"float3", tessEvaluation, 0}
	case spirv.BuiltInPatchVertices:
		rule = builtIn{"int", patches, 0}
	case spirv.BuiltInFragCoord:
		rule = builtIn{"float4", fragment, 0}
	case spirv.BuiltInBaryCoordKHR, spirv.BuiltInBaryCoordNoPerspKHR:
		rule = builtIn{"float3", fragment, 0}
	case spirv.BuiltInPointCoord, spirv.BuiltInSamplePosition:
		rule = builtIn{"float2", fragment, 0}
	case spirv.BuiltInFrontFacing, spirv.BuiltInHelperInvocation, spirv.BuiltInFullyCoveredEXT:
		rule = builtIn{"bool", fragment, 0}
	case spirv.BuiltInSampleId, spirv.BuiltInShadingRateKHR, spirv.BuiltInFragInvocationCountEXT:
		rule = builtIn{"int", fragment, 0}
	case spirv.BuiltInFragSizeEXT:
		rule = builtIn{"int2", fragment, 0}
	case spirv.BuiltInSampleMask:
		rule = builtIn{"int[]", fragment, fragment}
	case spirv.BuiltInFragDepth:
		rule = builtIn{"float", 0, fragment}
	case spirv.BuiltInFragStencilRefEXT:
		rule = builtIn{"integer", 0, fragment}
	case spirv.BuiltInNumWorkgroups, spirv.BuiltInWorkgroupId, spirv.BuiltInLocalInvocationId, spirv.BuiltInGlobalInvocationId:
		rule = builtIn{"int3", workgroups, 0}
	case spirv.BuiltInLocalInvocationIndex, spirv.BuiltInNumSubgroups, spirv.BuiltInSubgroupId:
		rule = builtIn{"int", workgroups, 0}
	case spirv.BuiltInSubgroupSize, spirv.BuiltInSubgroupLocalInvocationId, spirv.BuiltInDeviceIndex:
		rule = builtIn{"int", anyStage, 0}
	case spirv.BuiltInSubgroupEqMask, spirv.BuiltInSubgroupGeMask, spirv.BuiltInSubgroupGtMask, spirv.BuiltInSubgroupLeMask, spirv.BuiltInSubgroupLtMask:
		rule = builtIn{"int4", anyStage, 0}
	case spirv.BuiltInLaunchIdKHR, spirv.BuiltInLaunchSizeKHR:
		rule = builtIn{"int3", rays, 0}
	case spirv.BuiltInWorldRayOriginKHR, spirv.BuiltInWorldRayDirectionKHR:
		rule = builtIn{"float3", hits | miss, 0}
	case spirv.BuiltInObjectRayOriginKHR, spirv.BuiltInObjectRayDirectionKHR:
		rule = builtIn{"float3", hits, 0}
	case spirv.BuiltInRayTminKHR, spirv.BuiltInRayTmaxKHR:
		rule = builtIn{"float", hits | miss, 0}
	case spirv.BuiltInIncomingRayFlagsKHR, spirv.BuiltInCullMaskKHR:
		rule = builtIn{"int", hits | miss, 0}
	case spirv.BuiltInInstanceId, spirv.BuiltInInstanceCustomIndexKHR, spirv.BuiltInRayGeometryIndexKHR:
		rule = builtIn{"int", hits, 0}
	case spirv.BuiltInObjectToWorldKHR, spirv.BuiltInWorldToObjectKHR:
		rule = builtIn{"matrix", hits, 0}
	case spirv.BuiltInHitKindKHR:
		rule = builtIn{"int", anyHit | closestHit, 0}
	case spirv.BuiltInHitTriangleVertexPositionsKHR:
		rule = builtIn{"float3[]", anyHit | closestHit, 0}
	}
	return rule, rule.typ != ""
}

// hasShape reports whether t is the type spelt: bool, integer, or a 32-bit int or float, then any count of components and any [].
func (c *checker) hasShape(t inst, shape string) bool {
	if element, isArray := strings.CutSuffix(shape, "[]"); isArray {
		return t.Op == spirv.OpTypeArray && c.hasShape(c.element(t), element)
	}
	if last := len(shape) - 1; shape[last] <= '9' {
		return t.Op == spirv.OpTypeVector && t.arg(1) == uint32(shape[last]-'0') && c.hasShape(c.element(t), shape[:last])
	}
	switch t.Op {
	case spirv.OpTypeInt:
		return shape == "int" && t.arg(0) == 32 || shape == "integer"
	case spirv.OpTypeFloat:
		return shape == "float" && t.arg(0) == 32
	}
	return t.Op == spirv.OpTypeBool && shape == "bool" || t.Op == spirv.OpTypeMatrix && shape == "matrix"
}

// A restriction is a variable that may be declared, but not used.
type restriction struct {
	variable id
	message  string
}

func (c *checker) checkRestrictedUses(in inst) {
	in.eachOperand(func(kind spirv.OperandKind, words []uint32) {
		for i, r := range c.restricted {
			if kind.IsID() && words[0] == r.variable && r.message != "" {
				c.fail("%s", r.message)
				c.restricted[i].message = "" // once is enough
			}
		}
	})
}
