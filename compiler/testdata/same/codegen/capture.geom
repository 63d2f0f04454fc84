#version 450
// flags: -V
layout(triangles_adjacency, invocations = 3) in;
layout(points, max_vertices = 4) out;
layout(location = 0) in In { flat int id; noperspective centroid vec2 uv; } source[];
layout(location = 0, xfb_buffer = 1, xfb_offset = 8, stream = 1) invariant out vec2 first;
layout(location = 0, component = 2, stream = 1) out float packed_;
layout(location = 2, xfb_buffer = 2, xfb_stride = 64, stream = 2) out Out { layout(xfb_offset = 16) vec4 a; layout(location = 5) sample float b; } result;
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[2]; };

void main() {
    first = source[1].uv;
    result.b = float(source[0].id);
    gl_ClipDistance[1] = gl_in[2].gl_Position.x;
    EmitStreamVertex(1);
}
