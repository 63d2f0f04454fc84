#version 450
// flags: --target-env vulkan1.1
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 1) in;

void main() {
    uint x = gl_SubgroupInvocationID;
    subgroupAdd(x); // ERROR "GL_KHR_shader_subgroup_arithmetic"
    subgroupBroadcast(x, x); // ERROR "SPIR-V 1.5"
    subgroupBroadcastFirst(uint64_t(x)); // ERROR "GL_EXT_shader_subgroup_extended_types_int64"
    subgroupClusteredAdd(x, 3); // ERROR "power of two, not 3"
    subgroupClusteredAdd(x, x); // ERROR "cluster size .* must be a constant"
    dFdx(1.0); // ERROR "compute_shader_derivatives"
    gl_FragCoord; // ERROR "fragment stage"
}
