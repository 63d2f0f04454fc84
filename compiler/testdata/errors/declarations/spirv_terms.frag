#version 450
#extension GL_EXT_spirv_intrinsics : enable
float variable;
spirv_decorate(30, variable) in float a; // ERROR "this operand must be a constant"
spirv_instruction(set = "GLSL.std.450") float f(float x); // ERROR "needs an id"
spirv_instruction(id = 127) float g(float x);
float g(float x); // ERROR "only in its spirv_instruction"
spirv_by_reference float b; // ERROR "are for parameters"
void h(spirv_literal sampler2D s); // ERROR "spirv_literal is for parameters of numbers"
void main() {
    spirv_execution_mode(9); // ERROR "cannot be declared inside a function"
}
