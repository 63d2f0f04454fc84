#version 450
#extension GL_EXT_uniform_buffer_unsized_array : enable
layout(std140, binding = 0) uniform Lights { int count; vec4 colors[]; };
layout(binding = 1) uniform Weights { float all[]; } weights;
layout(binding = 2) buffer Result { vec4 sum; };
void main() { sum = colors[count] * weights.all[count] + colors[2]; }
