#version 460
// flags: --target-env vulkan1.1
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;

buffer Data { float values[]; };

void main() {
    fcoopmatNV<32, gl_ScopeSubgroup, 8, 8> a, b;
    coopMatLoadNV(a, values, 64, 8, true);
    b = coopMatMulAddNV(a, b, a);
    coopMatStoreNV(b, values, 0, 8, false);
}
