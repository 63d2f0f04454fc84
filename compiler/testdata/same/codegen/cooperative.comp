#version 450
// flags: --target-env vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const int rows = 16;
layout(binding = 0) buffer B { float f; int n; };
void main() {
    coopmat<float, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator> a = coopmat<float, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator>(f);
    coopmat<float16_t, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator> h = coopmat<float16_t, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator>(a);
    a = -a + a * a - f * a / a;
    a[n] = float(h[1]);
    n = a.length();
}
