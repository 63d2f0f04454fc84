#version 450
// flags: parts/stages.frag
layout(binding = 0) uniform Camera { mat4 view; };
layout(location = 0) out vec3 normal;
layout(location = 1) out vec2 uv;
void main() {}
