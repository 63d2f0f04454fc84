#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 129) float add(float a, int b); // OpFAdd
spirv_instruction(set = "GLSL.std.450", id = 13) int sine(int a);
spirv_instruction(extensions = ["SPV_XYZ_future"], id = 60000) float future(float a);
spirv_decorate(11, 15) in vec3 place; // ERROR "the built-in FragCoord in 'place' must be of type float4"
layout(location = 0) out float color;
void main() {
    color = future(place.x);
    color = add(1.0, 2); // ERROR "OpFAdd cannot take their types"
    color = sine(1); // ERROR "OpExtInst cannot take their types"
}
