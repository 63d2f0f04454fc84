#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int count = 1;
layout(constant_id = 2) const float16_t small = 1.0hf;
layout(constant_id = 3) const bool flag = false;

layout(buffer_reference) buffer Far { float far; };
layout(binding = 0) uniform Pair { float pad; vec3 x; } pair[2];
layout(binding = 1) buffer Results { uint size; vec4 results[]; };
layout(binding = 2) buffer Words { uint words[]; };
layout(binding = 2) buffer Floats { float floats[]; };
layout(binding = 3) buffer Grown { float head; float grown[count]; };
layout(set = 1, binding = 0) uniform texture2D pictures[2];
layout(set = 1, binding = 1) uniform sampler linear;
layout(set = 1, binding = 2) uniform textureBuffer texels;
layout(push_constant) uniform Push { layout(offset = 8) Far pointer; };

void main() {
    if (gl_LocalInvocationIndex != 0) return;
    size = results.length();
    results[0] = vec4(gl_WorkGroupSize.x, count, small, flag);
    results[1] = vec4(pair[1].x.z, uintBitsToFloat(words[0]) + floats[1], grown[count - 1], pointer.far);
    results[2] = vec4(textureLod(sampler2D(pictures[1], linear), vec2(0.5), 0).x, texelFetch(texels, 1).x, 0, 0);
}
