package types

import "github.com/go-shadergen/shadergen/compiler/spirv"

// A BuiltIn is the meaning of a built-in variable or block member.
type BuiltIn uint16

const (
	// NotBuiltIn marks what the user declared.
	NotBuiltIn BuiltIn = iota

	BuiltInPosition
	BuiltInPointSize
	BuiltInClipDistance
	BuiltInCullDistance
	BuiltInClipVertex
	BuiltInVertexID
	BuiltInInstanceID
	BuiltInVertexIndex
	BuiltInInstanceIndex
	BuiltInBaseVertex
	BuiltInBaseInstance
	BuiltInDrawID
	BuiltInPrimitiveID
	BuiltInInvocationID
	BuiltInLayer
	BuiltInViewportIndex
	BuiltInPatchVertices
	BuiltInTessLevelOuter
	BuiltInTessLevelInner
	BuiltInTessCoord
	BuiltInBoundingBox

	BuiltInFace
	BuiltInFragCoord
	BuiltInPointCoord
	BuiltInFragColor
	BuiltInFragData
	BuiltInFragDepth
	BuiltInFragStencilRef
	BuiltInSampleID
	BuiltInSamplePosition
	BuiltInSampleMask
	BuiltInHelperInvocation
	BuiltInSecondaryFragColor
	BuiltInSecondaryFragData

	BuiltInNumWorkGroups
	BuiltInWorkGroupSize
	BuiltInWorkGroupID
	BuiltInLocalInvocationID
	BuiltInGlobalInvocationID
	BuiltInLocalInvocationIndex

	BuiltInColor
	BuiltInSecondaryColor
	BuiltInNormal
	BuiltInVertex
	BuiltInMultiTexCoord0
	BuiltInMultiTexCoord1
	BuiltInMultiTexCoord2
	BuiltInMultiTexCoord3
	BuiltInMultiTexCoord4
	BuiltInMultiTexCoord5
	BuiltInMultiTexCoord6
	BuiltInMultiTexCoord7
	BuiltInFrontColor
	BuiltInBackColor
	BuiltInFrontSecondaryColor
	BuiltInBackSecondaryColor
	BuiltInTexCoord
	BuiltInFogFragCoord

	BuiltInNumSubgroups
	BuiltInSubgroupID
	BuiltInSubgroupSize
	BuiltInSubgroupInvocationID
	BuiltInSubgroupEqMask
	BuiltInSubgroupGeMask
	BuiltInSubgroupGtMask
	BuiltInSubgroupLeMask
	BuiltInSubgroupLtMask
	BuiltInSubgroupSizeARB
	BuiltInSubgroupInvocationARB
	BuiltInSubgroupEqMaskARB
	BuiltInSubgroupGeMaskARB
	BuiltInSubgroupGtMaskARB
	BuiltInSubgroupLeMaskARB
	BuiltInSubgroupLtMaskARB

	BuiltInDeviceIndex
	BuiltInViewIndex
	BuiltInShadingRate
	BuiltInPrimitiveShadingRate
	BuiltInFragSize
	BuiltInFragInvocationCount
	BuiltInBaryCoord
	BuiltInBaryCoordNoPersp
	BuiltInPrimitivePointIndices
	BuiltInPrimitiveLineIndices
	BuiltInPrimitiveTriangleIndices
	BuiltInCullPrimitive
	BuiltInSamplerHeap
	BuiltInResourceHeap

	BuiltInLaunchID
	BuiltInLaunchSize
	BuiltInInstanceCustomIndex
	BuiltInWorldRayOrigin
	BuiltInWorldRayDirection
	BuiltInObjectRayOrigin
	BuiltInObjectRayDirection
	BuiltInHitKind
	BuiltInObjectToWorld
	BuiltInWorldToObject
	BuiltInIncomingRayFlags
	BuiltInObjectToWorld3x4
	BuiltInWorldToObject3x4
	BuiltInRayTmin
	BuiltInRayTmax
	BuiltInGeometryIndex
	BuiltInCullMask
	BuiltInHitTriangleVertexPositions

	BuiltInBaryCoordNoPerspAMD
	BuiltInBaryCoordNoPerspCentroidAMD
	BuiltInBaryCoordNoPerspSampleAMD
	BuiltInBaryCoordSmoothAMD
	BuiltInBaryCoordSmoothCentroidAMD
	BuiltInBaryCoordSmoothSampleAMD
	BuiltInBaryCoordPullModelAMD

	BuiltInViewportMaskNV
	BuiltInSecondaryPositionNV
	BuiltInSecondaryViewportMaskNV
	BuiltInPositionPerViewNV
	BuiltInViewportMaskPerViewNV
	BuiltInFragFullyCoveredNV
	BuiltInFragmentSizeNV
	BuiltInInvocationsPerPixelNV
	BuiltInBaryCoordNV
	BuiltInBaryCoordNoPerspNV
	BuiltInTaskCountNV
	BuiltInPrimitiveCountNV
	BuiltInPrimitiveIndicesNV
	BuiltInClipDistancePerViewNV
	BuiltInCullDistancePerViewNV
	BuiltInLayerPerViewNV
	BuiltInMeshViewCountNV
	BuiltInMeshViewIndicesNV
	BuiltInWarpsPerSMNV
	BuiltInSMCountNV
	BuiltInWarpIDNV
	BuiltInSMIDNV
	BuiltInCurrentRayTimeNV
	BuiltInHitMicroTriangleVertexPositionsNV
	BuiltInHitMicroTriangleVertexBarycentricsNV
	BuiltInHitKindFrontFacingMicroTriangleNV
	BuiltInHitKindBackFacingMicroTriangleNV
	BuiltInClusterIDNV
	BuiltInHitIsSphereNV
	BuiltInHitIsLSSNV
	BuiltInHitSpherePositionNV
	BuiltInHitSphereRadiusNV
	BuiltInHitLSSPositionsNV
	BuiltInHitLSSRadiiNV

	BuiltInCoreCountARM
	BuiltInCoreIDARM
	BuiltInCoreMaxIDARM
	BuiltInWarpIDARM
	BuiltInWarpMaxIDARM
	BuiltInTileOffsetQCOM
	BuiltInTileDimensionQCOM
	BuiltInTileApronSizeQCOM

	BuiltInFragDepthGreater
	BuiltInFragDepthLesser

	// BuiltInCount is where a front end may start meanings of its own, which
	// must not reach code generation.
	BuiltInCount
)

const (
	unnamedBuiltIn = "unknown built-in variable"
	noEnumerant    = ^spirv.BuiltIn(0)
)

var builtIns = [BuiltInCount]struct {
	dump  string
	spirv spirv.BuiltIn
}{
	NotBuiltIn: {"", noEnumerant},

	BuiltInPosition:       {"Position", spirv.BuiltInPosition},
	BuiltInPointSize:      {"PointSize", spirv.BuiltInPointSize},
	BuiltInClipDistance:   {"ClipDistance", spirv.BuiltInClipDistance},
	BuiltInCullDistance:   {"CullDistance", spirv.BuiltInCullDistance},
	BuiltInClipVertex:     {"ClipVertex", noEnumerant},
	BuiltInVertexID:       {"VertexId", spirv.BuiltInVertexId},
	BuiltInInstanceID:     {"InstanceId", spirv.BuiltInInstanceId},
	BuiltInVertexIndex:    {"VertexIndex", spirv.BuiltInVertexIndex},
	BuiltInInstanceIndex:  {"InstanceIndex", spirv.BuiltInInstanceIndex},
	BuiltInBaseVertex:     {"BaseVertex", spirv.BuiltInBaseVertex},
	BuiltInBaseInstance:   {"BaseInstance", spirv.BuiltInBaseInstance},
	BuiltInDrawID:         {"DrawId", spirv.BuiltInDrawIndex},
	BuiltInPrimitiveID:    {"PrimitiveID", spirv.BuiltInPrimitiveId},
	BuiltInInvocationID:   {"InvocationID", spirv.BuiltInInvocationId},
	BuiltInLayer:          {"Layer", spirv.BuiltInLayer},
	BuiltInViewportIndex:  {"ViewportIndex", spirv.BuiltInViewportIndex},
	BuiltInPatchVertices:  {"PatchVertices", spirv.BuiltInPatchVertices},
	BuiltInTessLevelOuter: {"TessLevelOuter", spirv.BuiltInTessLevelOuter},
	BuiltInTessLevelInner: {"TessLevelInner", spirv.BuiltInTessLevelInner},
	BuiltInTessCoord:      {"TessCoord", spirv.BuiltInTessCoord},
	BuiltInBoundingBox:    {"BoundingBox", noEnumerant},

	BuiltInFace:               {"Face", spirv.BuiltInFrontFacing},
	BuiltInFragCoord:          {"FragCoord", spirv.BuiltInFragCoord},
	BuiltInPointCoord:         {"PointCoord", spirv.BuiltInPointCoord},
	BuiltInFragColor:          {"FragColor", noEnumerant},
	BuiltInFragData:           {"FragData", noEnumerant},
	BuiltInFragDepth:          {"FragDepth", spirv.BuiltInFragDepth},
	BuiltInFragStencilRef:     {"FragStencilRef", spirv.BuiltInFragStencilRefEXT},
	BuiltInSampleID:           {"SampleId", spirv.BuiltInSampleId},
	BuiltInSamplePosition:     {"SamplePosition", spirv.BuiltInSamplePosition},
	BuiltInSampleMask:         {"SampleMaskIn", spirv.BuiltInSampleMask},
	BuiltInHelperInvocation:   {"HelperInvocation", spirv.BuiltInHelperInvocation},
	BuiltInSecondaryFragColor: {"SecondaryFragColorEXT", noEnumerant},
	BuiltInSecondaryFragData:  {"SecondaryFragDataEXT", noEnumerant},

	BuiltInNumWorkGroups:        {"NumWorkGroups", spirv.BuiltInNumWorkgroups},
	BuiltInWorkGroupSize:        {"WorkGroupSize", spirv.BuiltInWorkgroupSize},
	BuiltInWorkGroupID:          {"WorkGroupID", spirv.BuiltInWorkgroupId},
	BuiltInLocalInvocationID:    {"LocalInvocationID", spirv.BuiltInLocalInvocationId},
	BuiltInGlobalInvocationID:   {"GlobalInvocationID", spirv.BuiltInGlobalInvocationId},
	BuiltInLocalInvocationIndex: {"LocalInvocationIndex", spirv.BuiltInLocalInvocationIndex},

	BuiltInColor:               {"Color", noEnumerant},
	BuiltInSecondaryColor:      {"SecondaryColor", noEnumerant},
	BuiltInNormal:              {"Normal", noEnumerant},
	BuiltInVertex:              {"Vertex", noEnumerant},
	BuiltInMultiTexCoord0:      {"MultiTexCoord0", noEnumerant},
	BuiltInMultiTexCoord1:      {"MultiTexCoord1", noEnumerant},
	BuiltInMultiTexCoord2:      {"MultiTexCoord2", noEnumerant},
	BuiltInMultiTexCoord3:      {"MultiTexCoord3", noEnumerant},
	BuiltInMultiTexCoord4:      {"MultiTexCoord4", noEnumerant},
	BuiltInMultiTexCoord5:      {"MultiTexCoord5", noEnumerant},
	BuiltInMultiTexCoord6:      {"MultiTexCoord6", noEnumerant},
	BuiltInMultiTexCoord7:      {"MultiTexCoord7", noEnumerant},
	BuiltInFrontColor:          {"FrontColor", noEnumerant},
	BuiltInBackColor:           {"BackColor", noEnumerant},
	BuiltInFrontSecondaryColor: {"FrontSecondaryColor", noEnumerant},
	BuiltInBackSecondaryColor:  {"BackSecondaryColor", noEnumerant},
	BuiltInTexCoord:            {"TexCoord", noEnumerant},
	BuiltInFogFragCoord:        {"FogFragCoord", noEnumerant},

	BuiltInNumSubgroups:          {"NumSubgroups", spirv.BuiltInNumSubgroups},
	BuiltInSubgroupID:            {"SubgroupID", spirv.BuiltInSubgroupId},
	BuiltInSubgroupSize:          {"SubgroupSize", spirv.BuiltInSubgroupSize},
	BuiltInSubgroupInvocationID:  {"SubgroupInvocationID", spirv.BuiltInSubgroupLocalInvocationId},
	BuiltInSubgroupEqMask:        {"SubgroupEqMask", spirv.BuiltInSubgroupEqMask},
	BuiltInSubgroupGeMask:        {"SubgroupGeMask", spirv.BuiltInSubgroupGeMask},
	BuiltInSubgroupGtMask:        {"SubgroupGtMask", spirv.BuiltInSubgroupGtMask},
	BuiltInSubgroupLeMask:        {"SubgroupLeMask", spirv.BuiltInSubgroupLeMask},
	BuiltInSubgroupLtMask:        {"SubgroupLtMask", spirv.BuiltInSubgroupLtMask},
	BuiltInSubgroupSizeARB:       {"SubGroupSize", spirv.BuiltInSubgroupSize},
	BuiltInSubgroupInvocationARB: {"SubGroupInvocation", spirv.BuiltInSubgroupLocalInvocationId},
	BuiltInSubgroupEqMaskARB:     {"SubGroupEqMask", spirv.BuiltInSubgroupEqMask},
	BuiltInSubgroupGeMaskARB:     {"SubGroupGeMask", spirv.BuiltInSubgroupGeMask},
	BuiltInSubgroupGtMaskARB:     {"SubGroupGtMask", spirv.BuiltInSubgroupGtMask},
	BuiltInSubgroupLeMaskARB:     {"SubGroupLeMask", spirv.BuiltInSubgroupLeMask},
	BuiltInSubgroupLtMaskARB:     {"SubGroupLtMask", spirv.BuiltInSubgroupLtMask},

	BuiltInDeviceIndex:              {"DeviceIndex", spirv.BuiltInDeviceIndex},
	BuiltInViewIndex:                {"ViewIndex", spirv.BuiltInViewIndex},
	BuiltInShadingRate:              {"ShadingRateKHR", spirv.BuiltInShadingRateKHR},
	BuiltInPrimitiveShadingRate:     {"PrimitiveShadingRateKHR", spirv.BuiltInPrimitiveShadingRateKHR},
	BuiltInFragSize:                 {"FragSizeEXT", spirv.BuiltInFragSizeEXT},
	BuiltInFragInvocationCount:      {"FragInvocationCountEXT", spirv.BuiltInFragInvocationCountEXT},
	BuiltInBaryCoord:                {"BaryCoordKHR", spirv.BuiltInBaryCoordKHR},
	BuiltInBaryCoordNoPersp:         {"BaryCoordNoPerspKHR", spirv.BuiltInBaryCoordNoPerspKHR},
	BuiltInPrimitivePointIndices:    {"PrimitivePointIndicesEXT", spirv.BuiltInPrimitivePointIndicesEXT},
	BuiltInPrimitiveLineIndices:     {"PrimitiveLineIndicesEXT", spirv.BuiltInPrimitiveLineIndicesEXT},
	BuiltInPrimitiveTriangleIndices: {"PrimitiveTriangleIndicesEXT", spirv.BuiltInPrimitiveTriangleIndicesEXT},
	BuiltInCullPrimitive:            {"CullPrimitiveEXT", spirv.BuiltInCullPrimitiveEXT},
	BuiltInSamplerHeap:              {"SamplerHeapEXT", spirv.BuiltInSamplerHeapEXT},
	BuiltInResourceHeap:             {"ResourceHeapEXT", spirv.BuiltInResourceHeapEXT},

	BuiltInLaunchID:                   {"LaunchIdNV", spirv.BuiltInLaunchIdKHR},
	BuiltInLaunchSize:                 {"LaunchSizeNV", spirv.BuiltInLaunchSizeKHR},
	BuiltInInstanceCustomIndex:        {"InstanceCustomIndexNV", spirv.BuiltInInstanceCustomIndexKHR},
	BuiltInWorldRayOrigin:             {"WorldRayOriginNV", spirv.BuiltInWorldRayOriginKHR},
	BuiltInWorldRayDirection:          {"WorldRayDirectionNV", spirv.BuiltInWorldRayDirectionKHR},
	BuiltInObjectRayOrigin:            {"ObjectRayOriginNV", spirv.BuiltInObjectRayOriginKHR},
	BuiltInObjectRayDirection:         {"ObjectRayDirectionNV", spirv.BuiltInObjectRayDirectionKHR},
	BuiltInHitKind:                    {"HitKindNV", spirv.BuiltInHitKindKHR},
	BuiltInObjectToWorld:              {"ObjectToWorldNV", spirv.BuiltInObjectToWorldKHR},
	BuiltInWorldToObject:              {"WorldToObjectNV", spirv.BuiltInWorldToObjectKHR},
	BuiltInIncomingRayFlags:           {"IncomingRayFlagsNV", spirv.BuiltInIncomingRayFlagsKHR},
	BuiltInObjectToWorld3x4:           {unnamedBuiltIn, spirv.BuiltInObjectToWorldKHR},
	BuiltInWorldToObject3x4:           {unnamedBuiltIn, spirv.BuiltInWorldToObjectKHR},
	BuiltInRayTmin:                    {"ObjectRayTminNV", spirv.BuiltInRayTminKHR},
	BuiltInRayTmax:                    {"ObjectRayTmaxNV", spirv.BuiltInRayTmaxKHR},
	BuiltInGeometryIndex:              {"GeometryIndexEXT", spirv.BuiltInRayGeometryIndexKHR},
	BuiltInCullMask:                   {unnamedBuiltIn, spirv.BuiltInCullMaskKHR},
	BuiltInHitTriangleVertexPositions: {unnamedBuiltIn, spirv.BuiltInHitTriangleVertexPositionsKHR},

	BuiltInBaryCoordNoPerspAMD:         {"BaryCoordNoPersp", spirv.BuiltInBaryCoordNoPerspAMD},
	BuiltInBaryCoordNoPerspCentroidAMD: {"BaryCoordNoPerspCentroid", spirv.BuiltInBaryCoordNoPerspCentroidAMD},
	BuiltInBaryCoordNoPerspSampleAMD:   {"BaryCoordNoPerspSample", spirv.BuiltInBaryCoordNoPerspSampleAMD},
	BuiltInBaryCoordSmoothAMD:          {"BaryCoordSmooth", spirv.BuiltInBaryCoordSmoothAMD},
	BuiltInBaryCoordSmoothCentroidAMD:  {"BaryCoordSmoothCentroid", spirv.BuiltInBaryCoordSmoothCentroidAMD},
	BuiltInBaryCoordSmoothSampleAMD:    {"BaryCoordSmoothSample", spirv.BuiltInBaryCoordSmoothSampleAMD},
	BuiltInBaryCoordPullModelAMD:       {"BaryCoordPullModel", spirv.BuiltInBaryCoordPullModelAMD},

	BuiltInViewportMaskNV:                       {"ViewportMaskNV", spirv.BuiltInViewportMaskNV},
	BuiltInSecondaryPositionNV:                  {"SecondaryPositionNV", spirv.BuiltInSecondaryPositionNV},
	BuiltInSecondaryViewportMaskNV:              {"SecondaryViewportMaskNV", spirv.BuiltInSecondaryViewportMaskNV},
	BuiltInPositionPerViewNV:                    {"PositionPerViewNV", spirv.BuiltInPositionPerViewNV},
	BuiltInViewportMaskPerViewNV:                {"ViewportMaskPerViewNV", spirv.BuiltInViewportMaskPerViewNV},
	BuiltInFragFullyCoveredNV:                   {"FragFullyCoveredNV", spirv.BuiltInFullyCoveredEXT},
	BuiltInFragmentSizeNV:                       {"FragmentSizeNV", spirv.BuiltInFragmentSizeNV},
	BuiltInInvocationsPerPixelNV:                {"InvocationsPerPixelNV", spirv.BuiltInInvocationsPerPixelNV},
	BuiltInBaryCoordNV:                          {"BaryCoordKHR", spirv.BuiltInBaryCoordNV},
	BuiltInBaryCoordNoPerspNV:                   {"BaryCoordNoPerspKHR", spirv.BuiltInBaryCoordNoPerspNV},
	BuiltInTaskCountNV:                          {"TaskCountNV", spirv.BuiltInTaskCountNV},
	BuiltInPrimitiveCountNV:                     {"PrimitiveCountNV", spirv.BuiltInPrimitiveCountNV},
	BuiltInPrimitiveIndicesNV:                   {"PrimitiveIndicesNV", spirv.BuiltInPrimitiveIndicesNV},
	BuiltInClipDistancePerViewNV:                {"ClipDistancePerViewNV", spirv.BuiltInClipDistancePerViewNV},
	BuiltInCullDistancePerViewNV:                {"CullDistancePerViewNV", spirv.BuiltInCullDistancePerViewNV},
	BuiltInLayerPerViewNV:                       {"LayerPerViewNV", spirv.BuiltInLayerPerViewNV},
	BuiltInMeshViewCountNV:                      {"MeshViewCountNV", spirv.BuiltInMeshViewCountNV},
	BuiltInMeshViewIndicesNV:                    {"MeshViewIndicesNV", spirv.BuiltInMeshViewIndicesNV},
	BuiltInWarpsPerSMNV:                         {"WarpsPerSMNV", spirv.BuiltInWarpsPerSMNV},
	BuiltInSMCountNV:                            {"SMCountNV", spirv.BuiltInSMCountNV},
	BuiltInWarpIDNV:                             {"WarpIDNV", spirv.BuiltInWarpIDNV},
	BuiltInSMIDNV:                               {"SMIDNV", spirv.BuiltInSMIDNV},
	BuiltInCurrentRayTimeNV:                     {"CurrentRayTimeNV", spirv.BuiltInCurrentRayTimeNV},
	BuiltInHitMicroTriangleVertexPositionsNV:    {unnamedBuiltIn, spirv.BuiltInHitMicroTriangleVertexPositionsNV},
	BuiltInHitMicroTriangleVertexBarycentricsNV: {unnamedBuiltIn, spirv.BuiltInHitMicroTriangleVertexBarycentricsNV},
	BuiltInHitKindFrontFacingMicroTriangleNV:    {"HitKindFrontFacingMicroTriangleNV", spirv.BuiltInHitKindFrontFacingMicroTriangleNV},
	BuiltInHitKindBackFacingMicroTriangleNV:     {"HitKindBackFacingMicroTriangleNV", spirv.BuiltInHitKindBackFacingMicroTriangleNV},
	BuiltInClusterIDNV:                          {"ClusterIDNV", spirv.BuiltInClusterIDNV},
	BuiltInHitIsSphereNV:                        {"HitIsSphereNV", spirv.BuiltInHitIsSphereNV},
	BuiltInHitIsLSSNV:                           {"HitIsLSSNV", spirv.BuiltInHitIsLSSNV},
	BuiltInHitSpherePositionNV:                  {"HitSpherePositionNV", spirv.BuiltInHitSpherePositionNV},
	BuiltInHitSphereRadiusNV:                    {"HitSphereRadiusNV", spirv.BuiltInHitSphereRadiusNV},
	BuiltInHitLSSPositionsNV:                    {"HitSpherePositionsNV", spirv.BuiltInHitLSSPositionsNV},
	BuiltInHitLSSRadiiNV:                        {"HitLSSRadiiNV", spirv.BuiltInHitLSSRadiiNV},

	BuiltInCoreCountARM:      {unnamedBuiltIn, spirv.BuiltInCoreCountARM},
	BuiltInCoreIDARM:         {unnamedBuiltIn, spirv.BuiltInCoreIDARM},
	BuiltInCoreMaxIDARM:      {unnamedBuiltIn, spirv.BuiltInCoreMaxIDARM},
	BuiltInWarpIDARM:         {unnamedBuiltIn, spirv.BuiltInWarpIDARM},
	BuiltInWarpMaxIDARM:      {unnamedBuiltIn, spirv.BuiltInWarpMaxIDARM},
	BuiltInTileOffsetQCOM:    {unnamedBuiltIn, spirv.BuiltInTileOffsetQCOM},
	BuiltInTileDimensionQCOM: {unnamedBuiltIn, spirv.BuiltInTileDimensionQCOM},
	BuiltInTileApronSizeQCOM: {unnamedBuiltIn, spirv.BuiltInTileApronSizeQCOM},

	BuiltInFragDepthGreater: {unnamedBuiltIn, spirv.BuiltInFragDepth},
	BuiltInFragDepthLesser:  {unnamedBuiltIn, spirv.BuiltInFragDepth},
}

// String returns the name in the tree dump.
func (b BuiltIn) String() string {
	if b >= BuiltInCount {
		return unnamedBuiltIn
	}
	return builtIns[b].dump
}

// SPIRV returns the operand of the BuiltIn decoration, if there is one.
func (b BuiltIn) SPIRV() (spirv.BuiltIn, bool) {
	if b >= BuiltInCount {
		return 0, false
	}
	return builtIns[b].spirv, builtIns[b].spirv != noEnumerant
}
