#version 450
layout(binding = 0) uniform Camera { mat4 view; vec3 eye; }; // ERROR "number of members: 1 and 2"
layout(location = 0) in vec4 normal; // ERROR "type: vec3 and vec4"
layout(location = 2) in vec2 uv; // ERROR "location: 1 and 2"
void main() {}
