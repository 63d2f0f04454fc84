#include "check.hlsli"

// Each folded value is compared with the one that the device computes.
#define SAME(f, x) f(x) == f(x + (int)zero)

[numthreads(1, 1, 1)]
void main()
{
    int sized[countbits(7u)][asuint(1)][firstbithigh(8u)][firstbitlow(4)][reversebits(1u << 31)];
    CHECK(sizeof(sized) == 4 * 3 * 3 * 2);
    CHECK(SAME(countbits, int4(0, -1, 5, -8)));
    CHECK(SAME(reversebits, uint3(0, 6, 0x80000001)));
    CHECK(SAME(firstbitlow, int4(0, -1, 12, -8)));
    CHECK(SAME(firstbithigh, int4(0, -1, 12, -8)));
    CHECK(SAME(firstbithigh, uint3(0, 1, 0xffffffff)));
    CHECK(SAME(asuint, float3(0.1, -2, 1e30)));
    CHECK(SAME(asint, uint2(3, 0xfffffffe)));
    CHECK(SAME(asfloat, uint3(0x3f800001, 0x7f800000, 0xc0000000)));
    CHECK(asuint(asfloat(0x7fc00123)) == 0x7fc00123 && asuint(asfloat(1)) == 1 && asuint(-0.0f) == 1u << 31);
}
