#version 450
#extension GL_EXT_nonuniform_qualifier : require

// shadergen:set Pushed shadergen:push-descriptors
layout(set = 0, binding = 0) buffer Sums { uint sums[]; };

layout(set = 1, binding = 0) uniform usamplerBuffer extra; // shadergen:set Tables
// shadergen:count 100 shadergen:variable-count shadergen:update-after-bind
layout(set = 1, binding = 1) readonly buffer Term { uint value; } terms[];

void main() {
    uint i = gl_GlobalInvocationID.x;
    sums[i] = terms[nonuniformEXT(i * 99)].value + texelFetch(extra, 1).x;
}
