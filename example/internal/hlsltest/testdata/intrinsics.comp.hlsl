#include "check.hlsli"

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    float one = 1 + zero;
    CHECK(fmod(-5.5 * one, 2) == -1.5 && fmod(-5.5, 2) == -1.5 && fmod(5.5 * one, -2) == 1.5);
    CHECK(near(ldexp(3 * one, 0.5), 4.2426));
    CHECK(near(lit(0.5 * one, 0.5, 3), float4(1, 0.5, 0.125, 1)));
    CHECK(lit(-one, 0.5, 3) == float4(1, 0, 0, 1));
    CHECK(abs(0x80000001u + zero) == 0x80000001u && sign(0x80000001u + zero) == 1);
    CHECK(mad(int2(3, 4) + (int)zero, 5, -1) == int2(14, 19));
    CHECK(msad4(0x00030201 + zero, uint2(0x04030201, 0x08070605), uint4(1, 0, 0, 100)) == uint4(1, 3, 6, 109));
    CHECK(select(bool2(zero, one), 3, 4) == int2(4, 3) && and(one, 2) && !or(zero, 0));
    CHECK(mul(2, float2(one, 3)) == float2(2, 6));
    CHECK(f16tof32(f32tof16(float2(0.5, -2) * one)) == float2(0.5, -2));

    float angle = 0.5 * one, cosine;
    sincos(angle, angle, cosine);
    CHECK(near(float4(angle, cosine, 0, 0), float4(0.4794, 0.8776, 0, 0)));
    int whole;
    CHECK(modf(3.25 * one, whole) == 0.25 && whole == 3);

    CHECK(WavePrefixSum(2 + zero) == 2 * lane && WavePrefixProduct(2 + zero) == 1u << lane);
    CHECK(WaveActiveAllEqual(uint2(zero, lane)) == bool2(true, false));
}
