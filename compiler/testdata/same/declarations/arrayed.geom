#version 450
in Vertex { vec3 normal; } before[];
in gl_PerVertex { vec4 gl_Position; } gl_in[];
vec3 first() { return before[0].normal; }
layout(lines_adjacency, invocations = 2) in;
in float after[];
layout(line_strip, max_vertices = 4) out;
layout(stream = 1) out;
out vec3 streamed;
layout(stream = 0, xfb_buffer = 1, xfb_offset = 8) out Captured { float a; double b; vec2 c; };

void main() {
    for (int i = 0; i < before.length(); i++) {
        gl_Position = gl_in[i].gl_Position * after[i];
        streamed = first();
        b = a + c.x;
        EmitVertex();
    }
}
