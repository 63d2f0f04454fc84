#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
out gl_PerVertex { vec4 gl_Position; };
out float gl_ClipDistance[2]; // ERROR "left out when its block was redeclared"
layout(xfb_offset = 4) out Captured { double wide; }; // ERROR "multiple of 8"
void main() {
    EmitStreamVertex(gl_PrimitiveIDIn); // ERROR "must be a constant expression"
}
