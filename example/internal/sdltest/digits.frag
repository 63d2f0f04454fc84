#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(set = 2, binding = 0) uniform sampler2D first;
layout(set = 2, binding = 1) uniform sampler2D second;
layout(set = 2, binding = 2) uniform texture2D stored;
layout(set = 2, binding = 3) readonly buffer Third { float third; };
layout(set = 2, binding = 4) readonly buffer Fourth { float fourth; };
layout(set = 3, binding = 0) uniform Last { float last; };

layout(location = 0) flat in vec2 digits;
layout(location = 0) out vec4 result;

void main() {
    float own = texture(first, vec2(0)).r * 1e5 + texture(second, vec2(0)).r * 1e4 + texelFetch(stored, ivec2(0), 0).r * 1e3;
    result = vec4(digits, own + third * 100 + fourth * 10 + last, 1);
}
