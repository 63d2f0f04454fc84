#version 450
layout(vertices = 0) out; // ERROR "must be at least 1"
layout(vertices = 4) out;
in float three[3]; // ERROR "must be gl_MaxPatchVertices"
out float five[5]; // ERROR "calls for 4"
patch in float incoming; // ERROR "patch is for the outputs of a tessellation control shader"
flat patch out float level; // ERROR "cannot have an interpolation qualifier"
void main() { }
