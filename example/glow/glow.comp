#version 450
layout(local_size_x = 64) in;

layout(binding = 0) uniform Glow {
    float strength;
    vec3 tint; // linear RGB
} glow;
layout(binding = 1) buffer Pixels { vec4 pixels[]; };

void main() { pixels[gl_GlobalInvocationID.x].rgb += glow.tint * glow.strength; }
