#include "check.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    const int one = 1 + zero;
    const float x = one;
    const float nan = asfloat(0x7fc00000 + zero), inf = asfloat(0x7f800000 + zero);
    CHECK(frac(float2(-0.25, 2.75) * x) == 0.75 && rcp(4 * one) == 0.25 && near(rsqrt(4 * x), 0.5));
    CHECK(round(float4(0.5, 1.5, 2.5, -1.5) * x) == float4(0, 2, 2, -2));
    CHECK(trunc(-1.5 * x) == -1 && floor(-1.5 * x) == -2 && ceil(-1.5 * x) == -1);
    CHECK(sign(float3(-2, 0, 3) * x) == int3(-1, 0, 1) && sign(-5 * one) == -1);
    CHECK(sign(3 * x) / 2 == 0);
    CHECK(step(2, float3(1, 2, 3) * x) == float3(0, 1, 1) && step(int2(1, 3), 2 * one) == float2(1, 0));
    CHECK(smoothstep(0, 4, float3(-1, 1, 5) * x) == float3(0, 0.15625, 1));
    CHECK(lerp(2, 4, float2(0.5, 2) * x) == float2(3, 6) && lerp(2, 4, one > 0) == 4 && lerp(2 * one, 5, 0.5) == 3.5);
    CHECK(saturate(float3(-1, 0.5, 2) * x) == float3(0, 0.5, 1) && clamp(5 * one, 1, 2.5) == 2.5);
    CHECK(clamp(-5 * one, -2, 2) == -2 && min(-one, 1u) == 1 && max(-one, 1) == 1);
    CHECK(min(nan, x) == 1 && min(x, nan) == 1);
    CHECK(max(nan, x) == 1 && max(x, nan) == 1);
    CHECK(saturate(nan) == 0);
    CHECK(isfinite(float3(x, inf, nan)) == bool3(true, false, false));
    CHECK(isinf(float3(x, -inf, nan)) == bool3(false, true, false) && isnan(float2(inf, nan)) == bool2(false, true));
    CHECK(dst(float4(1, 2, 3, 4) * x, float4(5, 6, 7, 8)) == float4(1, 12, 3, 8));
    CHECK(lit(x, -0.5, 2) == float4(1, 1, 0, 1));
    CHECK(ldexp(float2(3, 5) * x, int2(2, -1)) == float2(12, 2.5));
    float exponent;
    CHECK(frexp(12 * x, exponent) == 0.75 && exponent == 4);
    float2 exponents;
    CHECK(frexp(float2(0, 0.25) * x, exponents) == float2(0, 0.5) && exponents == float2(0, -1));
    int power;
    CHECK(frexp(12 * x, power) == 0.75 && power == 4);
    float2 whole;
    CHECK(modf(float2(-3.25, 1.5) * x, whole.yx) == float2(-0.25, 0.5) && whole == float2(1, -3));
    CHECK(f32tof16(float2(1, -2) * x) == uint2(0x3c00, 0xc000) && f16tof32(0xabcd3c00 * one) == 1);
    CHECK(firstbithigh(uint3(0, 1, 0x80000000) * one) == uint3(0xffffffff, 0, 31));
    CHECK(firstbithigh(int3(-1, -256, 256) * one) == int3(-1, 7, 8));
    CHECK(firstbitlow(uint2(0, 24) * one) == uint2(0xffffffff, 3) && countbits(-one) == 32);
    CHECK(reversebits(1u * one) == 0x80000000 && reversebits(one) >> 31 == 1);
    CHECK(countbits(one) - 2 > 0);
    CHECK(D3DCOLORtoUBYTE4(float4(1, 0.5, 0, 0.25) * x) == int4(0, 127, 255, 63));
    CHECK(any(float2(0, 0.5) * x) && !any(int3(0, 0, 0) * one) && all(-one) && !all(float2(x, 0)));
    CHECK(asint(-x) == 0xbf800000 && asuint(-one) == 0xffffffff && asfloat(0x40000000 * one) == 2 && asfloat(x) == 1);
    CHECK(asint(0xffffffffu * one) < 0 && asuint(float2(x, 2)) == uint2(0x3f800000, 0x40000000));
    uint low, high;
    asuint(1.5L * one, low, high);
    CHECK(low == 0 && high == 0x3ff80000 && asdouble(low, high) == 1.5);
    CHECK(cross(float3(x, 0, 0), float3(0, 1, 0)) == float3(0, 0, 1) && dot(int3(1, 2, 3), -one) == -6);
    CHECK(dot(float4(1, 2, 3, 4) * x, float3(1, 1, 1)) == 6 && dot(2 * x, 3) == 6 && dot(bool2(one, 1), bool2(1, 1)) == 2);
    CHECK(length(int2(3, 4) * one) == 5 && length(-2 * x) == 2 && distance(float2(1, 1), float2(4, 5) * x) == 5);
    CHECK(near(normalize(float2(3, 4) * x).xyxy, float4(0.6, 0.8, 0.6, 0.8)));
    CHECK(reflect(float2(1, -1) * x, float2(0, 1)) == float2(1, 1));
    CHECK(near(refract(float2(0.6, -0.8) * x, float2(0, 1), 0.5).xyxy, float2(0.3, -0.9539).xyxy));
    CHECK(refract(float2(0.8, -0.6) * x, float2(0, 1), 2) == 0);
    CHECK(faceforward(float2(1, 2) * x, float2(1, 0), float2(1, 0)) == float2(-1, -2));
    CHECK(near(float4(atan2(x, -1), atan(x), asin(0.5 * x), acos(0.5 * x)), float4(2.3562, 0.7854, 0.5236, 1.0472)));
    CHECK(near(float4(sinh(x), cosh(x), tanh(x), tan(x)), float4(1.1752, 1.5431, 0.7616, 1.5574)));
    CHECK(near(float4(exp(x), exp2(3 * one), log10(1000 * x), log2(8 * one)), float4(2.7183, 8, 3, 3)));
    CHECK(near(float4(degrees(x), radians(180 * one), pow(2 * one, 3), sqrt(2 * one)), float4(57.2958, 3.1416, 8, 1.4142)));
    CHECK(fmod(7 * one, 4) / 2 == 1.5 && fmod(float2(-7, 7) * x, -4) == float2(-3, 3));
    CHECK(mad(2 * x, 3, 0.5) == 6.5 && fma(2.0L * one, 3.0L, 1.0L) == 7 && abs(-3 * one) / 2 == 1);
    CHECK(mul(int2(1, 2) * one, int2(3, 4)) / 2 == 5 && mul(3 * one, 3) / 2 == 4);
    CHECK(abs(-(1.0L * one + 1e-12L)) > 1.0L);
}
