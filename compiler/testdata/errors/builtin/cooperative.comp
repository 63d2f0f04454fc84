#version 460
// flags: --target-env vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_long_vector : require
#extension GL_ARM_tensors : require
layout(local_size_x = 32) in;
uniform tensorARM<float, 2> image;

float add(float a, float b) { return a + b; }

void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum;
    float local[256];
    coopMatLoad(a, local, 0, 8, gl_CooperativeMatrixLayoutRowMajor); // ERROR "in a buffer or in shared memory"
    coopMatMulAdd(a, b, sum); // ERROR "MxK, KxN and MxN"
    coopMatMulAdd(b, b, sum); // ERROR "uses A, B and accumulator"
    coopMatReduceNV(sum, sum, gl_CooperativeMatrixReduceRowNV, add); // ERROR "const in"
    coopMatTransposeNV(a, sum); // ERROR "rows and columns swapped"
    setTensorLayoutStrideNV(createTensorLayoutNV(2), 1, 2, 3); // ERROR "takes 2 values"

    vector<float, 5> five;
    vector<float, 6> six;
    max(five, six); // ERROR "no overload"
    cross(five, five); // ERROR "no overload"

    tensorSizeARM(image, 2); // ERROR "no dimension 2"
    tensorReadARM(image, uint[](1), local[0]); // ERROR "takes 2 coordinates"
    tensorWriteARM(image, uint[](1, 2), 1); // ERROR "must be a float"
}
