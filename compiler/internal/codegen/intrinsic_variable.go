package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A builtInNeed is what a module declares to use a built-in variable.
type builtInNeed struct {
	capabilities [2]spirv.Capability // 0 where there is none
	extension    string
	core         uint32 // the minor version of SPIR-V that took the extension in, or 0
}

func (g *generator) declareNeed(n builtInNeed) {
	for _, c := range n.capabilities {
		if c != 0 {
			g.capability(c)
		}
	}
	switch {
	case n.core != 0:
		g.extensionBefore(n.core, n.extension)
	case n.extension != "":
		g.extension(n.extension)
	}
}

var (
	forDraws           = builtInNeed{[2]spirv.Capability{spirv.CapabilityDrawParameters}, "SPV_KHR_shader_draw_parameters", 3}
	forSampleRate      = builtInNeed{[2]spirv.Capability{spirv.CapabilitySampleRateShading}, "", 0}
	forSubgroups       = builtInNeed{[2]spirv.Capability{spirv.CapabilityGroupNonUniform}, "", 0}
	forBallots         = builtInNeed{[2]spirv.Capability{spirv.CapabilityGroupNonUniform, spirv.CapabilityGroupNonUniformBallot}, "", 0}
	forOldBallots      = builtInNeed{[2]spirv.Capability{spirv.CapabilitySubgroupBallotKHR}, "SPV_KHR_shader_ballot", 0}
	forShadingRate     = builtInNeed{[2]spirv.Capability{spirv.CapabilityFragmentShadingRateKHR}, "SPV_KHR_fragment_shading_rate", 0}
	forDensity         = builtInNeed{[2]spirv.Capability{spirv.CapabilityFragmentDensityEXT}, "SPV_EXT_fragment_invocation_density", 0}
	forBarycentrics    = builtInNeed{[2]spirv.Capability{spirv.CapabilityFragmentBarycentricKHR}, "SPV_KHR_fragment_shader_barycentric", 0}
	forBarycentricsNV  = builtInNeed{[2]spirv.Capability{spirv.CapabilityFragmentBarycentricNV}, "SPV_NV_fragment_shader_barycentric", 0}
	forBarycentricsAMD = builtInNeed{[2]spirv.Capability{}, "SPV_AMD_shader_explicit_vertex_parameter", 0}
	forStereoView      = builtInNeed{[2]spirv.Capability{spirv.CapabilityShaderStereoViewNV}, "SPV_NV_stereo_view_rendering", 0}
	forPerView         = builtInNeed{[2]spirv.Capability{spirv.CapabilityPerViewAttributesNV}, "SPV_NVX_multiview_per_view_attributes", 0}
	forShadingRateNV   = builtInNeed{[2]spirv.Capability{spirv.CapabilityShadingRateNV}, "SPV_NV_shading_rate", 0}
	forMultiprocessors = builtInNeed{[2]spirv.Capability{spirv.CapabilityShaderSMBuiltinsNV}, "SPV_NV_shader_sm_builtins", 0}
	forMicromaps       = builtInNeed{[2]spirv.Capability{spirv.CapabilityRayTracingDisplacementMicromapNV}, "SPV_NV_displacement_micromap", 0}
	forSpheres         = builtInNeed{[2]spirv.Capability{spirv.CapabilityRayTracingSpheresGeometryNV}, "SPV_NV_linear_swept_spheres", 0}
	forSweptSpheres    = builtInNeed{[2]spirv.Capability{spirv.CapabilityRayTracingLinearSweptSpheresGeometryNV}, "SPV_NV_linear_swept_spheres", 0}
	forCores           = builtInNeed{[2]spirv.Capability{spirv.CapabilityCoreBuiltinsARM}, "SPV_ARM_core_builtins", 0}
	forTiles           = builtInNeed{[2]spirv.Capability{spirv.CapabilityTileShadingQCOM}, "SPV_QCOM_tile_shading", 0}
)

var builtInNeeds = [types.BuiltInCount]builtInNeed{
	types.BuiltInBaseVertex:                           forDraws,
	types.BuiltInBaseInstance:                         forDraws,
	types.BuiltInDrawID:                               forDraws,
	types.BuiltInSampleID:                             forSampleRate,
	types.BuiltInSamplePosition:                       forSampleRate,
	types.BuiltInNumSubgroups:                         forSubgroups,
	types.BuiltInSubgroupID:                           forSubgroups,
	types.BuiltInSubgroupSize:                         forSubgroups,
	types.BuiltInSubgroupInvocationID:                 forSubgroups,
	types.BuiltInSubgroupEqMask:                       forBallots,
	types.BuiltInSubgroupGeMask:                       forBallots,
	types.BuiltInSubgroupGtMask:                       forBallots,
	types.BuiltInSubgroupLeMask:                       forBallots,
	types.BuiltInSubgroupLtMask:                       forBallots,
	types.BuiltInSubgroupSizeARB:                      forOldBallots,
	types.BuiltInSubgroupInvocationARB:                forOldBallots,
	types.BuiltInSubgroupEqMaskARB:                    forOldBallots,
	types.BuiltInSubgroupGeMaskARB:                    forOldBallots,
	types.BuiltInSubgroupGtMaskARB:                    forOldBallots,
	types.BuiltInSubgroupLeMaskARB:                    forOldBallots,
	types.BuiltInSubgroupLtMaskARB:                    forOldBallots,
	types.BuiltInFragStencilRef:                       {[2]spirv.Capability{spirv.CapabilityStencilExportEXT}, "SPV_EXT_shader_stencil_export", 0},
	types.BuiltInDeviceIndex:                          {[2]spirv.Capability{spirv.CapabilityDeviceGroup}, "SPV_KHR_device_group", 3},
	types.BuiltInViewIndex:                            {[2]spirv.Capability{spirv.CapabilityMultiView}, "SPV_KHR_multiview", 3},
	types.BuiltInShadingRate:                          forShadingRate,
	types.BuiltInPrimitiveShadingRate:                 forShadingRate,
	types.BuiltInFragSize:                             forDensity,
	types.BuiltInFragInvocationCount:                  forDensity,
	types.BuiltInBaryCoord:                            forBarycentrics,
	types.BuiltInBaryCoordNoPersp:                     forBarycentrics,
	types.BuiltInBaryCoordNV:                          forBarycentricsNV,
	types.BuiltInBaryCoordNoPerspNV:                   forBarycentricsNV,
	types.BuiltInBaryCoordNoPerspAMD:                  forBarycentricsAMD,
	types.BuiltInBaryCoordNoPerspCentroidAMD:          forBarycentricsAMD,
	types.BuiltInBaryCoordNoPerspSampleAMD:            forBarycentricsAMD,
	types.BuiltInBaryCoordSmoothAMD:                   forBarycentricsAMD,
	types.BuiltInBaryCoordSmoothCentroidAMD:           forBarycentricsAMD,
	types.BuiltInBaryCoordSmoothSampleAMD:             forBarycentricsAMD,
	types.BuiltInBaryCoordPullModelAMD:                forBarycentricsAMD,
	types.BuiltInCullMask:                             {[2]spirv.Capability{spirv.CapabilityRayCullMaskKHR}, "SPV_KHR_ray_cull_mask", 0},
	types.BuiltInHitTriangleVertexPositions:           {[2]spirv.Capability{spirv.CapabilityRayTracingPositionFetchKHR}, "SPV_KHR_ray_tracing_position_fetch", 0},
	types.BuiltInCurrentRayTimeNV:                     {[2]spirv.Capability{spirv.CapabilityRayTracingMotionBlurNV}, "SPV_NV_ray_tracing_motion_blur", 0},
	types.BuiltInViewportMaskNV:                       {[2]spirv.Capability{spirv.CapabilityShaderViewportMaskNV}, "SPV_NV_viewport_array2", 0},
	types.BuiltInSecondaryPositionNV:                  forStereoView,
	types.BuiltInSecondaryViewportMaskNV:              forStereoView,
	types.BuiltInPositionPerViewNV:                    forPerView,
	types.BuiltInViewportMaskPerViewNV:                forPerView,
	types.BuiltInFragFullyCoveredNV:                   {[2]spirv.Capability{spirv.CapabilityFragmentFullyCoveredEXT}, "SPV_EXT_fragment_fully_covered", 0},
	types.BuiltInFragmentSizeNV:                       forShadingRateNV,
	types.BuiltInInvocationsPerPixelNV:                forShadingRateNV,
	types.BuiltInWarpsPerSMNV:                         forMultiprocessors,
	types.BuiltInSMCountNV:                            forMultiprocessors,
	types.BuiltInWarpIDNV:                             forMultiprocessors,
	types.BuiltInSMIDNV:                               forMultiprocessors,
	types.BuiltInHitMicroTriangleVertexPositionsNV:    forMicromaps,
	types.BuiltInHitMicroTriangleVertexBarycentricsNV: forMicromaps,
	types.BuiltInHitKindFrontFacingMicroTriangleNV:    forMicromaps,
	types.BuiltInHitKindBackFacingMicroTriangleNV:     forMicromaps,
	types.BuiltInClusterIDNV:                          {[2]spirv.Capability{spirv.CapabilityRayTracingClusterAccelerationStructureNV}, "SPV_NV_cluster_acceleration_structure", 0},
	types.BuiltInHitIsSphereNV:                        forSpheres,
	types.BuiltInHitSpherePositionNV:                  forSpheres,
	types.BuiltInHitSphereRadiusNV:                    forSpheres,
	types.BuiltInHitIsLSSNV:                           forSweptSpheres,
	types.BuiltInHitLSSPositionsNV:                    forSweptSpheres,
	types.BuiltInHitLSSRadiiNV:                        forSweptSpheres,
	types.BuiltInCoreCountARM:                         forCores,
	types.BuiltInCoreIDARM:                            forCores,
	types.BuiltInCoreMaxIDARM:                         forCores,
	types.BuiltInWarpIDARM:                            forCores,
	types.BuiltInWarpMaxIDARM:                         forCores,
	types.BuiltInTileOffsetQCOM:                       forTiles,
	types.BuiltInTileDimensionQCOM:                    forTiles,
	types.BuiltInTileApronSizeQCOM:                    forTiles,
	types.BuiltInClipDistance:                         {[2]spirv.Capability{spirv.CapabilityClipDistance}, "", 0},
	types.BuiltInCullDistance:                         {[2]spirv.Capability{spirv.CapabilityCullDistance}, "", 0},
}

// needsOnlyIfUsed reports whether b may be declared in a block without its capability.
func needsOnlyIfUsed(b types.BuiltIn) bool {
	return b == types.BuiltInPointSize || b == types.BuiltInClipDistance || b == types.BuiltInCullDistance ||
		b >= types.BuiltInViewportMaskNV && b <= types.BuiltInViewportMaskPerViewNV
}

// builtIn returns the decoration of a built-in variable or block member, and declares what it needs.
func (g *generator) builtIn(b types.BuiltIn, member bool) (spirv.BuiltIn, bool) {
	if !member || !needsOnlyIfUsed(b) {
		g.declareBuiltIn(b)
	}
	return b.SPIRV()
}

// useBuiltInMember declares what a member of a built-in block needs once it is used.
func (g *generator) useBuiltInMember(b types.BuiltIn) {
	if needsOnlyIfUsed(b) {
		g.declareBuiltIn(b)
	}
}

func (g *generator) declareBuiltIn(b types.BuiltIn) {
	stage := g.unit.Stage
	tessellates := stage == ast.TessControl || stage == ast.TessEvaluation
	switch {
	case b == types.BuiltInPointSize && stage == ast.Geometry:
		g.capability(spirv.CapabilityGeometryPointSize)
	case b == types.BuiltInPointSize && tessellates:
		g.capability(spirv.CapabilityTessellationPointSize)
	case b == types.BuiltInPrimitiveID && stage == ast.Fragment:
		g.capability(spirv.CapabilityGeometry)
	case b != types.BuiltInLayer && b != types.BuiltInViewportIndex:
		if b < types.BuiltInCount {
			g.declareNeed(builtInNeeds[b])
		}
	case stage == ast.Geometry || stage == ast.Fragment:
		g.capability(choose(b == types.BuiltInLayer, spirv.CapabilityGeometry, spirv.CapabilityMultiViewport))
	case stage == ast.Mesh:
	case g.atLeast(5):
		g.capability(choose(b == types.BuiltInLayer, spirv.CapabilityShaderLayer, spirv.CapabilityShaderViewportIndex))
	default:
		g.feature(spirv.CapabilityShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer")
	}
}
