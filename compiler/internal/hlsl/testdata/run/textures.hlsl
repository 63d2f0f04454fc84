// options: 16-bit types
#include "check.hlsli"

[[vk::binding(5)]] Texture2DArray<float> layers;
[[vk::binding(6)]] SamplerState nearest;
[[vk::binding(7)]] [[vk::image_format("r32f")]] RWBuffer<half> halves;

[numthreads(1, 1, 1)]
void main()
{
    int2 step = int2(1, -1), later = step + zero;
    float3 center = float3(0.375, 0.625, 1), corner = float3(0.5, 0.5, 0);
    CHECK(layers[uint3(1, 2, 1)] == 25 && layers.mips[1][uint3(1, 0, 1)] == 37);
    CHECK(layers.Load(int4(1, 2, 1, 0), step) == 22 && layers.Load(int4(1, 2, 1, 0), later) == 22);
    CHECK(layers.SampleLevel(nearest, center, 0, step) == 22 && layers.SampleLevel(nearest, center, 1) == 38);
    CHECK(layers.SampleGrad(nearest, center, float2(0.5, 0), float2(0, 0.5)) == 38);
    CHECK(layers.Gather(nearest, corner) == float4(9, 10, 6, 5));
    CHECK(layers.GatherRed(nearest, corner, later) == float4(6, 7, 3, 2));
    CHECK(layers.GatherRed(nearest, corner, later, -later, 0, 1) == float4(2, 8, 5, 10));
    float4 size;
    layers.GetDimensions(1, size.x, size.y, size.z, size.w);
    CHECK(size == 2);

    CHECK(asuint16(halves[2]) == 0x4000);
    halves[3] += 2;
    CHECK(halves[3]++ == 5 && halves[3] == 6);
}
