#version 450
layout(binding = 0) uniform Glow {
    float strength; // from 0 to 1
    vec3 tint;
};
layout(location = 0) out vec4 color;

void main() { color = vec4(tint * strength, 1.0); }
