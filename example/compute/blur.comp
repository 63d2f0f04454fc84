#version 450
// One pass of a Gaussian blur, along one axis.
layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const int radius = 3;

layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;
layout(push_constant) uniform Pass {
    ivec2 axis;  // (1, 0) or (0, 1)
    float sigma; // in pixels
};

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = imageSize(target);
    if (any(greaterThanEqual(at, size))) return;

    vec4 sum = vec4(0);
    float total = 0;
    for (int i = -radius; i <= radius; i++) {
        float weight = exp(-i * i / (2 * sigma * sigma));
        sum += weight * textureLod(source, (at + i * axis + 0.5) / size, 0);
        total += weight;
    }
    imageStore(target, at, sum / total);
}
