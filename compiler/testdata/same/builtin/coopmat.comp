#version 460
// flags: --target-env vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_float_e4m3 : require
#extension GL_QCOM_cooperative_matrix_conversion : require
layout(local_size_x = 32) in;

layout(buffer_reference) buffer Weights { int8_t at[]; };
coherent buffer Data { Weights weights; float16_t halves[]; } data;
shared uvec4 tile[64];

void main() {
    uint row = gl_WorkGroupID.x;
    coopmat<float16_t, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
    coopmat<float16_t, gl_ScopeSubgroup, 8, 32, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 16, 32, gl_MatrixUseAccumulator> sum;
    coopMatLoad(a, data.halves, row * 128, 8, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, tile, row, 4, gl_CooperativeMatrixLayoutColumnMajor);
    sum = coopMatMulAdd(a, b, sum);
    coopMatStore(sum, data.halves, 0, 32, gl_CooperativeMatrixLayoutRowMajor);

    coopmat<int8_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> signedBytes;
    coopmat<uint8_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB> bytes;
    coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> counts;
    coopMatLoad(signedBytes, data.weights.at, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    counts = coopMatMulAdd(signedBytes, bytes, counts, gl_MatrixOperandsSaturatingAccumulation);

    fe4m3vec2 small;
    saturatedConvertEXT(small, vec2(row));

    uint words[8];
    float floats[8], half_[4];
    coopmat<float, gl_ScopeSubgroup, 64, 8, gl_MatrixUseA> rows;
    bitcastQCOM(words, floats);
    extractSubArrayQCOM(floats, 4, half_);
    vectorToCoopmatQCOM(floats, rows);
    coopmatToVectorQCOM(rows, floats);
}
