#version 450
layout(vertices = 4) out;
layout(location = 0) patch out vec4 center;
layout(location = 1) patch out Edge { float bend; } edge;
layout(location = 2) out vec2 uv[];
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    uv[gl_InvocationID] = center.xy;
    gl_TessLevelOuter[1] = edge.bend;
}
