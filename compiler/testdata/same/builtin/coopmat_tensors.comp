#version 460
// flags: --target-env vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 32) in;

layout(buffer_reference) buffer Packed { float scale; };
buffer Data { float values[]; };

float decode(const in Packed block, const in uint at[2], const in uint within[2]) { return block.scale; }
float larger(const in float a, const in float b) { return max(a, b); }
float shift(const in uint row, const in uint column, const in float x, const in float by) { return x + by; }

void main() {
    tensorLayoutNV<2, gl_CooperativeMatrixClampModeConstantNV> place = createTensorLayoutNV(2, gl_CooperativeMatrixClampModeConstantNV);
    place = setTensorLayoutBlockSizeNV(place, 1, 2);
    place = setTensorLayoutDimensionNV(place, 64, 128);
    place = setTensorLayoutStrideNV(place, 128, 1);
    place = sliceTensorLayoutNV(place, 0, 16, 32, 48);
    place = setTensorLayoutClampValueNV(place, 7);
    tensorViewNV<2, true, 1, 0> view = createTensorViewNV(2, true, 1, 0);
    view = setTensorViewDimensionsNV(view, 4, 5);
    view = setTensorViewStrideNV(view, 6, 7);
    view = setTensorViewClipNV(view, 0, 8, 1, 9);

    coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator> m;
    coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseB> turned;
    coopMatLoadTensorNV(m, values, 0, place);
    coopMatLoadTensorNV(m, values, 4, place, view, decode);
    coopMatReduceNV(m, m, gl_CooperativeMatrixReduceRowNV, larger);
    coopMatPerElementNV(m, m, shift, 0.5);
    coopMatTransposeNV(turned, m);
    coopMatStoreTensorNV(m, values, 8, place, view);
}
