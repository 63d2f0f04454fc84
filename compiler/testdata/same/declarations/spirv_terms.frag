#version 450
#extension GL_EXT_spirv_intrinsics : enable
spirv_execution_mode(9); // EarlyFragmentTests
spirv_instruction(set = "GLSL.std.450", id = 4) float magnitude(float x);
spirv_instruction(extensions = ["SPV_KHR_shader_clock"], capabilities = [5055], id = 5056) uvec2 clock(uint scope);
spirv_decorate(11, 15) in vec4 gl_Place; // BuiltIn FragCoord
spirv_storage_class(6) spirv_type(id = 23, float, 3) opaque; // Private, TypeVector
layout(location = 0) out vec4 color;

void main() { color = vec4(magnitude(gl_Place.x), clock(3u), 1); }
