#version 450 compatibility
struct Inner { mat2 m; float f[2]; };
struct Outer { Inner inner; vec2 v; };
layout(std140, row_major) uniform Stated { Outer outer; layout(column_major) Inner inner; };
uniform Default { Outer outer; } defaulted;
layout(packed) buffer Packed { Inner inner[]; } packed_;
in Vertex { vec2 uv; } vertices[];
layout(triangles) in;
layout(points, max_vertices = 1, stream = 1) out;
layout(xfb_buffer = 2, xfb_stride = 32) out;
layout(xfb_offset = 4) out Captured { float a; layout(xfb_offset = 16) vec2 b; };
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[]; };
precise float exact;

void main() {
    b = outer.inner.m[0] + defaulted.outer.v + vertices[2].uv;
    gl_ClipDistance[3] = packed_.inner[1].f[0];
    gl_Position = gl_in[0].gl_FrontColor;
}
