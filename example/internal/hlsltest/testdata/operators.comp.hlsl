#include "check.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    int i = 10 + zero;
    i *= 0.55;
    CHECK(i == 5);
    i -= 0.5;
    CHECK(i == 4);
    int signedValue = -8 + (int)zero;
    signedValue /= 2u;
    CHECK(signedValue == 0x7ffffffc);
    CHECK((1.0 + zero) * 0xffffffff > 4e9 && (1.0 + zero) * -2147483648 < -2e9);
    bool b = zero == 0;
    CHECK(-b == -1 && ~b == -2);
    b += b;
    CHECK(b);

    float2x2 m = float2x2(1, 2, 3, 4) + zero;
    CHECK(m * m == float2x2(1, 4, 9, 16));
    CHECK(mul(m, m) == float2x2(7, 10, 15, 22));
    CHECK(mul(m, float2(1, 0)) == float2(1, 3));
    CHECK(mul(float2(1, 0), m) == float2(1, 2));
    CHECK(any(m > 3) && !all(m > 1));
    m *= m;
    CHECK(m[1] == float2(9, 16));
    CHECK(m._21_12_11 == float3(9, 4, 1));
    m._m00_m11 += float2(10, 20);
    CHECK((float4)m == float4(11, 4, 9, 36));
    CHECK(sqrt(m * m) == m && max(m, 10)._12 == 10);
    float3x4 wide = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 + zero };
    CHECK((float2x2)wide == float2x2(1, 2, 5, 6));
    float1 one = 2 + zero;
    CHECK(one * float2(3, 4) == float2(6, 8));
    CHECK((float3(7, 8, 9) + zero) % int2(4, 5) == float2(3, 3));

    // Each operand is evaluated once.
    float3x3 filled = counted(2);
    CHECK(calls == 1 && filled._23 == 2);
    int list[3] = { 1, 2, 3 };
    list[counted(1)] *= 2.5;
    CHECK(calls == 2 && list[1] == 5);
    CHECK((counted(0) && counted(1)) == false && calls == 4);

    // A divisor keeps the bits that its target lacks.
    int quotient = 100 + zero;
    quotient /= 0x100000002L + zero;
    CHECK(quotient == 0);
}
