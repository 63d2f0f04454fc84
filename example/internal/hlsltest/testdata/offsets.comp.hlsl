#include "check.hlsli"
#pragma pack_matrix(row_major)
struct S { float2x2 m; column_major float2x2 c; };
cbuffer Placed : register(b2) {
    float2 late : packoffset(c3.z);
    float early : packoffset(c0.y);
    float2x2 m : packoffset(c1);
    float list[2] : packoffset(c4);
    float3 v : packoffset(c6.y);
    bool flag : packoffset(c0.x);
    bool2 flags : packoffset(c0.z);
    S s : packoffset(c8);
};
StructuredBuffer<float2x4> ms : register(t1);
[numthreads(1, 1, 1)]
void main()
{
    CHECK(late == float2(14, 15) && early == 1);
    CHECK(m == float2x2(4, 5, 8, 9));
    CHECK(list[1] == 20 && v == float3(25, 26, 27));
    CHECK(!flag && flags && flags.x + flags.y == 2);
    CHECK(s.m == float2x2(32, 33, 36, 37) && s.c == float2x2(40, 44, 41, 45));
    CHECK(ms[1][0] == float4(8, 9, 10, 11));
}
