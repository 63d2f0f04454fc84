#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "sky.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 color;

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(1597334673u, 3812015801u);
    return float((bits.x ^ bits.y) * 1597334673u >> 8) / 16777216.0;
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), f.x), f.y);
}

void main() {
    vec4 far = view.clip_to_world * vec4(clip, 0.5, 1);
    vec3 direction = normalize(far.xyz / far.w - view.eye);
    float sunward = dot(direction, view.to_sun), cover = 0.0;
    vec2 p = direction.xz / (abs(direction.y) + 0.08) * vec2(0.7, 1.3);
    for (float scale = 1.0; scale < 20.0; scale *= 2.1) cover += 0.5 * noise(p * scale) / scale;
    cover = smoothstep(0.48, 0.8, cover) * smoothstep(0.02, 0.12, direction.y);
    vec3 cloud = vec3(0.42, 0.20, 0.22) + 0.2 * view.sun_color * pow(max(sunward, 0.0), 8.0);
    color = vec4(mix(sky(direction), cloud, 0.8 * cover) + 4.0 * view.sun_color * smoothstep(0.99985, 0.99992, sunward), 1);
}
