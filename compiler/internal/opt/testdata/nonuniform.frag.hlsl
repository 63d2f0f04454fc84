// A non-uniform index marks the combined image that is made from it in another function.
// nonuniform: OpSampledImage
// want: OpCapability SampledImageArrayNonUniformIndexing
Texture2D maps[8];
SamplerState linearSampler;

float4 look(Texture2D t, float2 uv) { return t.Sample(linearSampler, uv); }

float4 main(float2 uv : UV, nointerpolation uint which : WHICH) : SV_Target {
    uint index = NonUniformResourceIndex(which);
    return look(maps[index], uv);
}
