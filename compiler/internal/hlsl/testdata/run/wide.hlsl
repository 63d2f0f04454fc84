#include "check.hlsli"

[[vk::binding(4)]] RWByteAddressBuffer bytes[2];

struct Row { float4 v; };
[[vk::binding(2)]] ConstantBuffer<Row> rows[1];

float second(ConstantBuffer<Row> given[1]) { return given[zero].v.y; }

[numthreads(1, 1, 1)]
void main()
{
    uint64_t old;
    bytes[zero + 1].Store2(8, uint2(0xffffffff, 1));
    bytes[zero + 1].InterlockedAdd64(8, 1, old);
    CHECK(old == 0x1ffffffff && all(bytes[1].Load2(8) == uint2(0, 2)));
    bytes[1].InterlockedMin64(8, -1ll);
    bytes[1].InterlockedMax64(8, 5ull);
    CHECK(bytes[1].Load<int64_t>(8) == -1 && bytes[0].Load<float>(8) == 2);
    CHECK(second(rows) == 1);
}
