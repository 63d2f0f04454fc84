#version 450
#extension GL_NV_geometry_shader_passthrough : enable
#extension GL_NV_viewport_array2 : enable
layout(lines) in;
layout(passthrough) in gl_PerVertex { vec4 gl_Position; } gl_in[];
layout(location = 0, passthrough) in vec2 uv[];
layout(viewport_relative) out int gl_Layer;

void main() { gl_Layer = int(uv[1].x); }
