#version 450
// flags: --target-env vulkan1.2
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_decorate(11, 5014) out int stencil;
layout(location = 0) spirv_decorate_string(extensions = ["SPV_GOOGLE_hlsl_functionality1"], 5635, "TINT") in vec4 tint;
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float x, spirv_by_reference float whole);
spirv_instruction(id = 81) float component(vec4 v, spirv_literal int index);
void main() {
    float whole;
    stencil = int(split(component(tint, 2), whole));
}
