#include "check.hlsli"

struct Sample { float2 at; uint bits; float rest[2]; };
struct Matrices { row_major float2x3 rows; float2x3 columns; [[vk::offset(128)]] float last; };

[[vk::binding(1)]] RWByteAddressBuffer bytes;
[[vk::binding(2)]] ConstantBuffer<Matrices> matrices;

float lastOf(Matrices m) { return m.last; }

[numthreads(1, 1, 1)]
void main()
{
    CHECK(matrices.rows[1] == float3(4, 5, 6));
    CHECK(matrices.columns[1] == float3(9, 13, 17));
    CHECK(matrices.last == 32 && lastOf(matrices) == 32);

    uint size;
    bytes.GetDimensions(size);
    CHECK(size == 256);
    CHECK(bytes.Load<float3>(8) == float3(2, 3, 4));
    Sample s = bytes.Load<Sample>(40);
    CHECK(s.at == float2(10, 11) && s.bits == asuint(12.0) && s.rest[1] == 14);
    bytes.Store<Sample>(0, s);
    CHECK(asfloat(bytes.Load(16)) == 14);

    // The value is read before any of it is written.
    bytes.Store3(84, bytes.Load3(80));
    CHECK(asfloat(bytes.Load4(80)) == float4(20, 20, 21, 22));
    bytes.Store2(120, uint2(bytes.Load(124), bytes.Load(120)));
    CHECK(asfloat(bytes.Load2(120)) == float2(31, 30));
}
