#version 460
// flags: --target-env vulkan1.3
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_NV_cooperative_matrix2 : enable
#extension GL_EXT_long_vector : enable
#extension GL_ARM_tensors : enable
layout(constant_id = 0) const uint size = 16;
layout(binding = 0) uniform tensorARM<int, 2> weights;
layout(binding = 1) buffer Result { vector<float, 6> wide; uint extent; };

void main() {
    coopmat<float, gl_ScopeSubgroup, size, 8, gl_MatrixUseAccumulator> sum;
    tensorLayoutNV<2> rows = createTensorLayoutNV(2);
    tensorViewNV<2, false, 1, 0> transposed = createTensorViewNV(2, false, 1, 0);
    sum[0] = wide[5];
    extent = tensorSizeARM(weights, 1);
}
