#version 450
// Each workgroup sums its share of the terms, and adds that to the total.
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Terms { uint terms[]; };
layout(binding = 1) buffer Total { uint sum; };

shared uint partial[gl_WorkGroupSize.x];

void main() {
    uint own = gl_LocalInvocationIndex, step = gl_NumWorkGroups.x * gl_WorkGroupSize.x, ownSum = 0;
    for (uint i = gl_GlobalInvocationID.x; i < terms.length(); i += step) ownSum += terms[i];
    partial[own] = ownSum;

    for (uint width = gl_WorkGroupSize.x / 2; width > 0; width /= 2) {
        barrier();
        if (own < width) partial[own] += partial[own + width];
    }
    if (own == 0) atomicAdd(sum, partial[0]);
}
