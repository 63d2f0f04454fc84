#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

// The lit picture has this many pixels for each of ours, along each side.
const int OVERSAMPLING = 2;

// shadergen:set Source shadergen:push-descriptors shadergen:stages frag
layout(set = 1, binding = 0) uniform sampler2D radiance;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 color;

void main() {
    vec3 sum = vec3(0);
    for (int i = 0; i < OVERSAMPLING * OVERSAMPLING; i++) {
        ivec2 pixel = ivec2(gl_FragCoord.xy) * OVERSAMPLING + ivec2(i % OVERSAMPLING, i / OVERSAMPLING);
        vec3 light = texelFetch(radiance, pixel, 0).rgb * view.exposure * (1.0 - 0.16 * dot(clip, clip));
        sum += pow(1.0 - exp(-light), vec3(1.25));
    }
    color = vec4(sum / (OVERSAMPLING * OVERSAMPLING), 1);
}
