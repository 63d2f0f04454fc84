#version 450
layout(vertices = 3) out;
in vec3 corner[];
in mat2 turn[];
out vec2 edge[];
patch out vec4 centre[2];
out float weight[];

void main() {
    edge[gl_InvocationID] = turn[0] * corner[gl_InvocationID].xy;
    centre[1] = vec4(weight[0]);
}
