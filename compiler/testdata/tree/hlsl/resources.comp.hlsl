// Textures and buffers, read and written.
Texture2D<float2> source : register(t1, space2);
SamplerState state : register(s0);
RWTexture2D<float4> target;
AppendStructuredBuffer<uint> found;
cbuffer Limits { float threshold : packoffset(c1.z); };

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID)
{
    uint width, height;
    source.GetDimensions(width, height);
    float2 texel = source.SampleLevel(state, id / float2(width, height), 0);
    target[id] *= texel.x;
    if (texel.y > threshold)
        found.Append(id.x);
}
