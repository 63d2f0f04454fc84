#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(local_size_x = 2, local_size_y = 3) in;
layout(set = 0, binding = 0) uniform sampler2D sampled;
layout(set = 0, binding = 1) uniform texture2D stored;
layout(set = 0, binding = 2) readonly buffer One { float one; };
layout(set = 0, binding = 3) readonly buffer Two { float two; };
layout(set = 1, binding = 0, rgba32f) writeonly uniform image2D target;
layout(set = 1, binding = 1) buffer Changed { float changed; };
layout(set = 2, binding = 0) uniform Given { float given; };

void main() {
    if (gl_LocalInvocationIndex != 5) return;
    float digits = textureLod(sampled, vec2(0), 0).r * 1e5 + texelFetch(stored, ivec2(0), 0).r * 1e4;
    imageStore(target, ivec2(0), vec4(digits + one * 1e3 + two * 100 + changed * 10 + given));
    changed = 0;
}
