#version 460
// flags: --target-env vulkan1.3
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;

buffer Network { float16_t weights[]; };

void main() {
    const int half_ = gl_ComponentTypeFloat16NV, order = gl_CooperativeVectorMatrixLayoutTrainingOptimalNV;
    coopvecNV<float16_t, 8> x;
    coopvecNV<float16_t, 6> y;
    coopVecLoadNV(x, weights, 16);
    coopVecMatMulNV(y, x, half_, weights, 64, half_, 6, 8, order, false, 0);
    coopVecMatMulAddNV(y, x, half_, weights, 128, half_, weights, 256, half_, 6, 8, order, true, 0);
    y = fma(tanh(y), exp(y), clamp(log(y), min(y, atan(y)), max(y, step(y, y))));
    coopVecOuterProductAccumulateNV(x, y, weights, 512, 0, order, half_);
    coopVecReduceSumAccumulateNV(y, weights, 1024);
    coopVecStoreNV(y, weights, 32);
}
