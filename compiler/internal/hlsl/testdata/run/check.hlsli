// Bindings 1 and 2, a storage and a uniform buffer, hold the floats from 0 to 255. Binding 3 is a counter at 0.
// Binding 4 is two storage buffers like binding 1. Binding 5 is a texture of 4 by 4 with two layers and two levels,
// whose texels count from 0. Binding 6 takes the nearest texel. Binding 7 is binding 1 as texels, and 8 another counter.
[[vk::binding(0)]] RWStructuredBuffer<uint> verdicts;

#define CHECK(condition) InterlockedOr(verdicts[__LINE__], all(condition) ? 1 : 2)

// A zero that the compiler cannot fold.
static const uint zero = verdicts[0];

static int calls = 0;

int counted(int value)
{
    calls++;
    return value;
}
