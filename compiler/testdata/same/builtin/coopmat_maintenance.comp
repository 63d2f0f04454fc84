#version 460
// flags: --target-env vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;

float add(const in float a, const in float b) { return a + b; }
float twice(const in uint row, const in uint column, const in float x) { return 2 * x; }

void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> m;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB> turned;
    coopMatReduceEXT(m, m, gl_CooperativeMatrixReduceColumnEXT, add);
    coopMatPerElementEXT(m, m, twice);
    coopMatTransposeEXT(turned, m);
    uvec2 at = coopMatGetCoordinateEXT(m, 1);
}
