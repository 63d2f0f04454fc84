// Gathers whose four offsets are not constants. glslang cannot legalize them, and is given its own way.
#include "resources.hlsli"

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    int n = i % 3;
    float2 at = center(i) + 0.01;
#ifdef REFERENCE
    float4 v;
    if (n == 0) v = red.GatherGreen(smooth, at, int2(0, 0), int2(0, 1), int2(-2, 0), int2(1, 1));
    else if (n == 1) v = red.GatherGreen(smooth, at, int2(1, 0), int2(-1, 1), int2(-2, 1), int2(1, 1));
    else v = red.GatherGreen(smooth, at, int2(2, 0), int2(-2, 1), int2(-2, 2), int2(1, 1));
#else
    float4 v = red.GatherGreen(smooth, at, int2(n, 0), int2(-n, 1), int2(-2, n), int2(1, 1));
#endif
    first[i] = dot(v, float4(1, 2, 4, 8));
}
