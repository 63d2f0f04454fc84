#version 450
layout(xfb_buffer = 1, xfb_stride = 32) out;
layout(xfb_stride = 48) out; // ERROR "buffer 1 already has the stride 32"
layout(xfb_offset = 0) out vec3 a;
layout(xfb_offset = 8) out float b; // ERROR "offset 8 of transform feedback buffer 1 is already in use"
layout(xfb_offset = 20) out double c; // ERROR "multiple of 8"
layout(xfb_offset = 28) out float d[]; // ERROR "needs a length"
layout(xfb_buffer = 4) out float e; // ERROR "only 4 transform feedback buffers"
layout(xfb_offset = 0) in float f; // ERROR "are for outputs"
out Block { layout(xfb_buffer = 2) float g; }; // ERROR "another xfb_buffer than its block"
void main() { }
