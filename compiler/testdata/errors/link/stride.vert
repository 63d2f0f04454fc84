#version 450
layout(xfb_buffer = 0, xfb_stride = 8) out;
layout(location = 0, xfb_offset = 0) out vec4 captured;
void main() {} // ERROR "stride of 8, but its outputs need 16"
