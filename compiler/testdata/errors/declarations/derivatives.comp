#version 450
#extension GL_KHR_compute_shader_derivatives : enable
layout(local_size_x = 3, local_size_y = 2, derivative_group_quadsKHR) in;
void main() { }
// ERROR "need an even local_size_x and local_size_y"