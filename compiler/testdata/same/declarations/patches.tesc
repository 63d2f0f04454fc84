#version 320 es
out vec2 uv[];
layout(vertices = 3) out;
in vec2 given[];
patch out Shared { float level; };

void main() {
    uv[gl_InvocationID] = given[gl_InvocationID] * float(uv.length() + given.length());
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_TessLevelInner[0] = level;
}
