#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 129) float add(float a); // OpFAdd
spirv_instruction(id = 60000) float future(float a);
layout(location = 0) out float color;
void main() {
    color = future(1.0); // ERROR "the opcode 60000: SPIR-V has no such number"
    color = add(1.0); // ERROR "lacks operands"
}
