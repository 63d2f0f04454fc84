#version 450
// flags: -V --target-env vulkan1.1
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_shader_subgroup_rotate : require
layout(binding = 0) buffer Data { uint count; };
void main() {
    coopmat<float, gl_ScopeDevice, 8, 8, gl_MatrixUseA> wide = // ERROR "has the scope of a subgroup or of a workgroup"
        coopmat<float, gl_ScopeDevice, 8, 8, gl_MatrixUseA>(0);
    controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0); // ERROR "not for the scope Device"
    atomicAdd(count, 1u, gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsAcquire); // ERROR "must be relaxed"
    count = subgroupClusteredRotate(count, 1, 3); // ERROR "power of 2"
}
