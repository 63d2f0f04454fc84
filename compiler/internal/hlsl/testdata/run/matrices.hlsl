// options: DirectX layout
#include "check.hlsli"

cbuffer Uniforms : register(b2) {
    float1x3 spread; float after;     // three registers
    float3x1 column; float filler;
    row_major float2x1 rows;
    int2x3 bits;
    struct { float a; float1x2 thin; } nested[2];
};
struct Element { row_major int2x2 m; float1x2 thin; };
[[vk::binding(1)]] RWStructuredBuffer<Element> elements;
[[vk::binding(4)]] RWByteAddressBuffer bytes[2];

int2x2 twice(int2x2 m) { return m + m; }
static const int2x3 table = { 1, 2, 3, 4, 5, 6 };

[numthreads(1, 1, 1)]
void main()
{
    int z = zero;
    int2x3 m = table + z;
    CHECK(m[1] == int3(4, 5, 6));
    CHECK(m._12 == 2 && m[z + 1][z + 2] == 6 && table[z][1] == 2);
    CHECK(transpose(m) == int3x2(1, 4, 2, 5, 3, 6));
    CHECK(mul(m, int3(1, 0, 2)) == int2(7, 16));
    CHECK(mul(int2(1, 2), m) == int3(9, 12, 15));
    CHECK(mul(m, transpose(m)) == int2x2(14, 32, 32, 77));
    CHECK(twice((int2x2)m) == int2x2(2, 4, 8, 10));
    CHECK((m * m % 5 << 1 | 1) == int2x3(3, 9, 9, 3, 1, 3));
    CHECK(-m / 2 == int2x3(0, -1, -1, -2, -2, -3));
    CHECK((float2x3)m / 2 == float2x3(0.5, 1, 1.5, 2, 2.5, 3));
    int2x3 old = m++;
    m *= 2;
    m -= old;
    m._11_23 = m._23_11;
    CHECK(m == int2x3(8, 4, 5, 6, 7, 3));
    bool2x3 big = m > 5;
    CHECK(big[0][0] && !big[0][1] && any(!big) && !all(big));
    CHECK(select(big, m, 0) == int2x3(8, 0, 0, 6, 7, 0));
    CHECK(max(abs(-m), 5) == int2x3(8, 5, 5, 6, 7, 5));
    CHECK((int4)(int2x2)m == int4(8, 4, 6, 7));

    float1x3 row = { 1, 2, 3 + z };
    float3x1 col = transpose(row);
    float1x1 single = mul(row, col);
    CHECK(single == 14 && determinant(single) == 14 && row[z][2] == 3 && col[z + 1][0] == 2 && col[2].x == 3);
    CHECK(mul(col, row)[1] == float3(2, 4, 6));
    CHECK(mul(row, float3(1, 1, 1)) == 6 && mul(float3(1, 1, 1), col) == 6);
    row[0].yz = float2(5, 6);
    col[1] = 7;
    col += 1;
    CHECK((float3)row + (float3)col == float3(3, 13, 10));
    CHECK(sqrt(row * row) == row);

    CHECK((float3)spread == float3(0, 4, 8));
    CHECK(after == 9 && column[2][0] == 14 && filler == 15 && rows[z + 1][0] == 20 && spread[0][z + 1] == 4);
    CHECK(asfloat(bits) == float2x3(24, 28, 32, 25, 29, 33));
    CHECK(nested[z + 1].a == 48 && nested[1].thin._12 == 56);
    CHECK(asfloat(elements[1].m) == float2x2(6, 7, 8, 9));
    elements[1].m[1] = 3;
    CHECK(elements[1].m._21 == 3 && elements[1].thin[0][1] == 11);
    CHECK(bytes[0].Load<float2x3>(0) == float2x3(0, 2, 4, 1, 3, 5));
    CHECK(bytes[0].Load<row_major float2x3>(0) == float2x3(0, 1, 2, 3, 4, 5));
    bytes[0].Store(0, m);
    CHECK(bytes[0].Load3(0) == uint3(8, 6, 4));
}
