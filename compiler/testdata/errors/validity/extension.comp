#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
void main() { // ERROR "SPV_KHR_vulkan_memory_model, which needs SPIR-V 1.3"
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> m;
}
