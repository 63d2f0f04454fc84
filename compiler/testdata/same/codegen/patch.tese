#version 450
layout(isolines, fractional_odd_spacing, cw, point_mode) in;
layout(location = 0) patch in vec4 center;
void main() { gl_Position = center * gl_TessCoord.x; }
