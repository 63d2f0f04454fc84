#version 450
#extension GL_ARB_gpu_shader_int64 : enable
layout(location = 0, component = 1) flat in int64_t odd;   // ERROR "must start at component 0 or 2"
layout(location = 1, component = 2) flat in u64vec2 large; // ERROR "does not fit"
layout(location = 2) flat in int64_t low;
layout(location = 2, component = 2) flat in int64_t high;
void main() {}
