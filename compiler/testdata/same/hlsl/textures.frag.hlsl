// The methods of read-only textures.
Texture1D<float> ramp;
Texture2D color : register(t1);
Texture2DArray<float2> layers;
Texture3D<int4> volume;
TextureCube sky;
TextureCubeArray<float> lights;
Texture2D<float> depth;
Texture2DMS<float4, 4> samples;
Buffer<uint2> table;
Texture2D many[4];
[[vk::input_attachment_index(1)]] SubpassInput<float3> previous;
SamplerState linearWrap : register(s0);
SamplerComparisonState shadow : register(s2);

float4 main(float4 uv : TEXCOORD, int4 at : AT) : SV_Target
{
    float4 sum = color.Sample(linearWrap, uv.xy) + color.Sample(linearWrap, uv.xy, int2(1, -1));
    sum += ramp.SampleLevel(linearWrap, uv.x, 2) + ramp.SampleBias(linearWrap, uv.x, 0.5, 3) + ramp.Load(at.xy);
    sum.xy += layers.SampleGrad(linearWrap, uv.xyz, ddx(uv.xy), ddy(uv.xy), int2(0, 1)) + layers[at.xyz];
    sum += volume.Load(at) + volume.mips[2][at.xyz] + sky.Sample(linearWrap, uv.xyz) + many[at.w].Sample(linearWrap, uv.zw);
    sum += depth.SampleCmp(shadow, uv.xy, uv.z) + depth.SampleCmpLevelZero(shadow, uv.xy, uv.z, int2(1, 1));
    sum += lights.SampleCmp(shadow, uv, 0.5) + depth.GatherCmpRed(shadow, uv.xy, uv.z, int2(0, 0));
    sum += color.Gather(linearWrap, uv.xy) + color.GatherBlue(linearWrap, uv.xy, at.xy) + sky.GatherAlpha(linearWrap, uv.xyz);
    sum += color.GatherGreen(linearWrap, uv.xy, int2(0, 0), int2(1, 0), int2(0, 1), int2(1, 1));
    sum += color.CalculateLevelOfDetail(linearWrap, uv.xy) + color.CalculateLevelOfDetailUnclamped(linearWrap, uv.xy);
    sum += samples.Load(at.xy, 3) + samples.GetSamplePosition(at.z).xyxy + table.Load(at.x).xyxy + previous.SubpassLoad().xyzx;

    uint width, height, count, levels;
    float size;
    layers.GetDimensions(1, width, height, count, levels);
    samples.GetDimensions(width, height, count);
    sky.GetDimensions(size, size);
    table.GetDimensions(width);
    return sum + width + height + count + levels + size;
}
