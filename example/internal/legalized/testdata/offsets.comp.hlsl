// Folding and unrolling: texel offsets from parameters, tables and loop counters.
#include "resources.hlsli"

static const int2 cross4[4] = { int2(1, 0), int2(-1, 0), int2(0, 2), int2(0, -2) };

float near(uint i, int2 offset) { return red.SampleLevel(smooth, center(i), 0, offset).g; }

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    float sum = near(i, int2(2, -1) * 2);
    [unroll] for (int y = -1; y <= 1; y++)
        [unroll] for (int x = -1; x <= 1; x++)
            sum = sum * 0.75 + near(i, int2(x, y));
    first[i] = sum;
    [unroll] for (int k = 0; k < 4; k++)
#ifdef REFERENCE // glslang does not look into the table
        second[i] += (k + 1) * green.Load(texel(i) + int3(cross4[k], 0)).b;
#else
        second[i] += (k + 1) * green.Load(texel(i), cross4[k]).b;
#endif
}
