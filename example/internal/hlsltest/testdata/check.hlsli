// Bindings 1 and 2, a storage and a uniform buffer, hold the floats from 0 to 63. Binding 3 is a counter at 0.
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

bool4 near(float4 a, float4 b) { return abs(a - b) < 1e-3; }
