#include "check.hlsli"

int truncated(float3 v) { return v; }

[numthreads(1, 1, 1)]
void main()
{
    const int one = 1 + zero;
    const float unit = one;
    const bool yes = one;
    CHECK(-7 * one / 2 == -3 && 7 * one / -2 == -3 && -7 * one % -2 == -1);
    CHECK(-7 * one % 3 == -1);
    CHECK(7 * one % -3 == 1);
    CHECK(-5.5 * unit % 2 == -1.5); // undefined until legalized
    CHECK(5.5 * unit % -2 == 1.5); // undefined until legalized
    CHECK(-5.5 % 2 == -1.5 && float2(5.5, -7) % int2(-2, 4) == float2(1.5, -3));
    CHECK(-7 * one / 2u == 0x7ffffffc && -one > 1u);
    CHECK(7 * one / 2 * 2.0 == 6 && 7 * one / 2.0 == 3.5);
    CHECK((int)(-2.7 * unit) == -2 && (uint)(2.7 * unit) == 2 && (uint)(3e9 * unit) == 3000000000u);
    CHECK((bool)(0.25 * unit) && (bool)(2 * one) == true && !(0.0 * unit));
    CHECK(yes + yes == 2 && yes * 0.5 == 0.5 && yes - 2 == -1);
    CHECK((yes & 2) == 0 && (yes | 2) == 3 && (yes ^ yes) == 0);
    CHECK(yes << 3 == 8);
    CHECK(yes > false && (yes == 2) == false);
    CHECK(-8 * one >> 1 == -4 && -8 * one >> 1u == -4 && 0x80000000u * one >> 31 == 1);
    CHECK(one << int2(1, 2) == int2(2, 4) && uint2(8, 16) >> one == uint2(4, 8));
    CHECK((yes ? 1 : 2.5) / 2 == 0.5 && (yes ? -1 : 1u) > 0);
    CHECK((float2(unit, 0) ? int2(1, 2) : 9) == int2(1, 9));
    CHECK(!float2(unit, 0) == bool2(false, true) && (int2(one, 0) || 0.0) == bool2(true, false));
    CHECK(truncated(float3(2.5 * unit, 7, 8)) == 2);
    CHECK(int3(1.9 * unit, yes, -1.9) == int3(1, 1, -1));
    CHECK(float2(16777217 * one, 0.5).x == 16777216 && int2(16777217 * one, 0.5).x == 16777217);
    CHECK(unit.xxx == 1 && (2).xx == 2 && 1.5.xx == 1.5 && 3.xxx == 3);
    CHECK(010 * one == 8 && 0x1F == 31 && 1e2 == 100 && .5f == 0.5h);
    CHECK(-(1u * one) == 0xffffffff && ~0u * one == 4294967295);
    CHECK(2147483647 + one == -2147483648);
    CHECK((float)(0xffffffffu * one) > 4e9);
    CHECK((uint64_t)(-one) == 0xffffffffffffffffUL && (int64_t)(0xffffffffu * one) == 4294967295L);
    CHECK((uint64_t)one << 40 == 0x10000000000UL);
    double tenth = 0.1;
    CHECK(tenth * one == 0.1L);
    CHECK((1.0L * one + 1e-12) > 1.0L);
    CHECK((double)(0.1f * unit) != 0.1L);
    float nan = asfloat(0x7fc00000 + zero);
    CHECK(nan != nan && !(nan == nan) && !(nan < 1) && !(nan >= 1));
    CHECK((bool)nan);

    int i = 7 * one;
    i /= 2.5;
    CHECK(i == 2);
    i += 0.75;
    i += yes;
    CHECK(i == 3);
    i %= 2.5;
    CHECK(i == 0);
    i = -7 * one;
    i %= 4;
    CHECK(i == -3); // undefined until legalized
    uint u = 10 * one;
    u += -3;
    u *= 1.5;
    u >>= yes;
    CHECK(u == 5);
    bool b = yes;
    b &= 2;
    CHECK(!b);
    b |= 4;
    b ^= false;
    CHECK(b);
    b -= 1;
    CHECK(!b);
    float f = unit;
    f += float3(1, 2, 3);
    f.x *= 2;
    CHECK(f == 4);
    float3 v = unit;
    v *= int4(1, 2, 3, 4);
    v.zx -= float3(1, 2, 3);
    CHECK(v == float3(-1, 2, 2));
    int3 n = int3(10, 20, 30) * one;
    n.yz *= float2(0.5, 0.25);
    CHECK(n == int3(10, 10, 7));
    n <<= 1;
    n %= uint3(7, 8, 9);
    CHECK(n == int3(6, 4, 5));
    f = i = 2.5 * unit;
    CHECK(f == 2);
    CHECK((i += 0.9) == 2);
    float4 w = float4(1, 2, 3, 4) * unit;
    w.wzyx = w;
    w.zyx.xy = w.xy;
    CHECK(w == float4(4, 3, 4, 1));
    w.wzy[one] = 9;
    CHECK(w == float4(4, 3, 9, 1));
    CHECK(w[1.9 * unit] == 3 && w[yes] == 3);
}
