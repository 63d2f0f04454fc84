#version 450
#extension GL_GOOGLE_include_directive : require
#include "camera.glsl"

// shadergen:dynamic shadergen:name PerDraw
layout(set = 1, binding = 0) uniform UBO { mat4 to_world; } ubo;
layout(push_constant) uniform Push { vec2 jitter; } push;

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;  // shadergen:format R8G8B8A8_UNORM
layout(location = 2) in vec3 offset; // shadergen:instance
layout(location = 0) out vec4 tint;

void main() {
    tint = color;
    gl_Position = camera.view_proj * ubo.to_world * vec4(position + offset, 1) + vec4(push.jitter, 0, 0);
}
