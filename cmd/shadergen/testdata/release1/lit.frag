#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_nonuniform_qualifier : require
#include "camera.glsl"

layout(set = 2, binding = 0) uniform sampler2D textures[]; // shadergen:count 16
layout(constant_id = 3) const int SKIN = 2;
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 shade;

void main() {
    shade = tint * texture(textures[SKIN], tint.xy) * camera.lights[0].color;
#ifdef FOG
    shade *= 0.5;
#endif
}
