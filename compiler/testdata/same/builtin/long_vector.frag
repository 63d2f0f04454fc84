#version 460
// flags: --target-env vulkan1.3
#extension GL_EXT_long_vector : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require

void main() {
    vector<float, 6> x, whole;
    vector<int, 6> exponents;
    vector<uint, 6> u, carry;
    x = smoothstep(0.25, 0.75, mix(sin(x), dFdx(x), 0.5));
    x = mix(modf(x, whole), frexp(x, exponents), lessThan(x, whole));
    u = bitfieldExtract(u, 1, 2);
    u = uaddCarry(u, u, carry);
    x = subgroupShuffle(subgroupAdd(x), 1);
    gl_FragDepth = any(isnan(x)) ? length(x) : dot(x, whole);
}
