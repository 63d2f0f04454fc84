// options: 16-bit types
#include "check.hlsli"

[[vk::binding(4)]] RWStructuredBuffer<float> pair[2];

struct Both { RWStructuredBuffer<float> lists[2]; };

void set(out float2 v) { v = float2(8, 9); }

[numthreads(1, 1, 1)]
void main()
{
    // A constant half is the nearest one.
    CHECK(asuint16(0.7h) == 0x399a && asuint16((half)0.7f) == 0x399a && asuint16(0.3h * 0.7h) == 0x32b9);
    CHECK((half)2049 == 2048 && (half)2051 == 2052 && (half)65519 == 65504 && isinf((half)65520));
    CHECK(asuint16((half)1e-7) == 2 && asuint16((half)2e-8) == 0);

    CHECK(16777216.f == 16777217 && isfinite(1e300L + zero));

    CHECK(1 / -0.0f < 0 && asuint(asfloat(0xff812345)) == 0xff812345);

    const float nan = asfloat(0x7fc00000);
    CHECK((float2(nan, 1) != 2) == bool2(false, true));
    CHECK((float2(nan, 1 + zero) != 2) == bool2(false, true));

    half h = zero + 2;
    CHECK(sizeof(lit(h, h, h)) == 8 && all(lit(h, h, 3) == half4(1, 2, 8, 1)));
    CHECK(sizeof(dst(h.xxxx, h.xxxx)) == 8 && all(dst(h.xxxx, 3) == half4(1, 6, 2, 3)));
    half exponent;
    CHECK(asuint16(frexp(h, exponent)) == asuint16(0.5) && exponent == 2);
    float1 one = h;
    CHECK(abs(one)[0] == 2 && (one < 3)[0]);

    float2x2 m[2] = { (float2x2)0, (float2x2)0 };
    m[counted(0)]._11_22 += float2(1, 2);
    m[counted(0)]._12_21_22.yx = float2(3, 4);
    m[counted(0)]._11_22[1]++;
    set(m[counted(1)]._21_12);
    CHECK(calls == 4 && all(m[0] == float2x2(1, 4, 3, 3)) && all(m[1] == float2x2(0, 9, 8, 0)));

    Both both;
    both.lists = pair;
    both.lists[1][3] = 50;
    Barrier(UAV_MEMORY | GROUP_SHARED_MEMORY, GROUP_SYNC | DEVICE_SCOPE);
    CHECK(pair[1][3] == 50 && both.lists[0][3] == 3);

    RWStructuredBuffer<float> chosen = pair[0];
    float sum = 0;
    for (int i = 0; i < zero + 3; i++) {
        sum += chosen[3];
        chosen = i == zero ? pair[i + 1] : chosen;
        if (i == 2)
            chosen = pair[zero];
    }
    CHECK(sum == 103 && chosen[3] == 3);
    (zero ? pair[0] : pair[1])[4] = 60;
    CHECK(pair[1][4] == 60 && pair[0][4] == 4);
}
