#include "check.hlsli"

float2x3 made(float x) { calls++; return float2x3(1, 2, 3, 4, 5, x); }
void swap(inout float2 v) { v = v.yx; }

[numthreads(1, 1, 1)]
void main()
{
    int one = 1 + zero;
    float2x3 a = { one, 2, 3, 4, 5, 6 };
    float3x2 b = { one, 2, 3, 4, 5, 6 };
    CHECK(mul(a, b) == float2x2(22, 28, 49, 64));
    CHECK(mul(b, a) == float3x3(9, 12, 15, 19, 26, 33, 29, 40, 51));
    CHECK(mul(a, float3(1, 10, 100)) == float2(321, 654));
    CHECK(mul(int2(1, 10), a) == float3(41, 52, 63));
    CHECK(mul(a[0], a[1]) == 32 && mul(2, a)._23 == 12 && mul(a, 2)._12 == 4);
    CHECK(transpose(a) == float3x2(1, 4, 2, 5, 3, 6));
    CHECK(determinant(float2x2(one, 2, 3, 4)) == -2 && determinant(float3x3(one, 2, 3, 0, 1, 4, 5, 6, 0)) == 1);
    CHECK(a[one] == float3(4, 5, 6) && a[one][one + 1] == 6 && a[0].z == 3 && a._m12 == 6 && a._21 == 4);
    CHECK(a._m00_m01_m02 == float3(1, 2, 3) && a._m02_m01_m00 == float3(3, 2, 1) && a._11_12 == float2(1, 2));
    CHECK(a._11_22_13.zx == float2(3, 1) && a._11_22[one] == 5);
    CHECK((float2x2)a == float2x2(1, 2, 4, 5) && (float)a == 1);
    CHECK((float3x3)one == float3x3(1, 1, 1, 1, 1, 1, 1, 1, 1));
    CHECK((float2x2)float4(one, 2, 3, 4) == float2x2(1, 2, 3, 4));
    CHECK(float3x2(a[0], a[1]) == b && float2x3(b[0], b[1], b[2]) == a);
    CHECK(a + 1 == float2x3(2, 3, 4, 5, 6, 7));
    CHECK(10 - a == float2x3(9, 8, 7, 6, 5, 4));
    CHECK(60 / a == float2x3(60, 30, 20, 15, 12, 10));
    CHECK(a / a == 1 && -a == 0 - a);
    CHECK(a % 4 == float2x3(1, 2, 3, 0, 1, 2));
    CHECK(7 % a == float2x3(0, 1, 1, 3, 2, 1));
    CHECK(a * b == float2x2(1, 4, 12, 20));
    CHECK((a > 3 ? a : 0) == float2x3(0, 0, 0, 4, 5, 6));
    CHECK((one ? a : -a) == a);
    CHECK(lerp(a, 2 * a, 0.5)._22 == 7.5 && clamp(a, 2, 5) == float2x3(2, 2, 3, 4, 5, 5));
    CHECK(any(a - 1) && !all(a - 1));
    float2x2 cut = a;
    CHECK(cut == float2x2(1, 2, 4, 5));
    float4 flat = cut;
    CHECK(flat == float4(1, 2, 4, 5));

    float2x3 m = a;
    m++;
    CHECK(m-- == a + 1 && m == a);
    m /= 2;
    m += a;
    m -= 0.5;
    CHECK(m[1] == float3(5.5, 7, 8.5));
    m = a;
    m._12_21 = m._21_12;
    CHECK(m == float2x3(1, 4, 3, 2, 5, 6));
    m[one].zx = float2(7, 8);
    m[0][one] = 9;
    CHECK(m == float2x3(1, 9, 3, 8, 5, 7));
    swap(m._11_23);
    swap(m[one].xy);
    CHECK(m == float2x3(7, 9, 3, 5, 8, 1));
    m._11_22 = 0;
    m._21_22_23 *= 2;
    CHECK(m == float2x3(0, 9, 3, 10, 0, 2));
    m = float2x3(m[1], m[0]);
    CHECK(m == float2x3(10, 0, 2, 0, 9, 3));
    CHECK(made(7)._11_23 == float2(1, 7) && calls == 1);
    CHECK((made(1) * made(2))._23 == 2 && calls == 3);
    CHECK(abs(made(-3))[1][2] == 3 && calls == 4);
    float4 v = float4(one, 2, 3, 4);
    v *= cut;
    CHECK(v == float4(1, 4, 12, 20));
    matrix<float, 2, 3> t = a;
    double2x3 d = t;
    CHECK(d[1][0] == 4 && mul(d, double3(1, 1, 1)).y == 15);
    float4x4 big = { a[0], 0, a[1], 0, 7, 8, 9, 0, 10, 11, 12, 1 };
    CHECK(mul(float3(1, 0, 1), (float3x3)big) == float3(8, 10, 12));
    CHECK(mul(float4(1, 0, 0, 1), (float4x3)big) == float3(11, 13, 15));
    CHECK(mul((float3x4)big, float4(0, 1, 0, 1)) == float3(2, 5, 8));
}
