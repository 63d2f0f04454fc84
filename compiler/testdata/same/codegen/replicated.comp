#version 450
// flags: --target-env vulkan1.3
#pragma use_replicated_composites
layout(constant_id = 0) const int n = 2;
layout(binding = 0) buffer B { vec4 v; ivec3 iv; float f; };
void main() {
    float x = f;
    float same[3] = float[](x, x, x);
    v = vec4(x) + vec4(2.0) + same[iv.x];
    iv = ivec3(n);
}
