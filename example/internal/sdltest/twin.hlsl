// The twin of gather.comp.
Texture2D<float> sampled : register(t0, space0);
SamplerState nearest : register(s0, space0);
Texture2D<float> stored : register(t1, space0);
StructuredBuffer<float> one : register(t2, space0);
ByteAddressBuffer two : register(t3, space0);
RWTexture2D<float4> target : register(u0, space1);
RWStructuredBuffer<float> changed : register(u1, space1);
cbuffer Given : register(b0, space2) { float given; };

[numthreads(2, 3, 1)]
void CSMain(uint index : SV_GroupIndex) {
    if (index != 5) return;
    float digits = sampled.SampleLevel(nearest, 0, 0) * 1e5 + stored.Load(0) * 1e4;
    target[uint2(0, 0)] = digits + one[0] * 1e3 + asfloat(two.Load(0)) * 100 + changed[0] * 10 + given;
    changed[0] = 0;
}
