// The mark of an index survives arithmetic, conversions, branches, statics, calls that
// stay calls, and the flattening of an array of arrays. Other indices get no mark.
// nonuniform: OpSampledImage
// nonuniform: OpImageTexelPointer
// nonuniform: OpAccessChain
// want: OpFunctionCall
// want: OpCapability SampledImageArrayNonUniformIndexing
// want: OpCapability StorageBufferArrayNonUniformIndexing
// want: OpCapability StorageImageArrayNonUniformIndexing
// want: OpCapability StorageTexelBufferArrayNonUniformIndexing
// want: OpCapability UniformTexelBufferArrayNonUniformIndexing
// lack: OpCapability UniformBufferArrayNonUniformIndexing
struct Tint { float4 color; };

Texture2D maps[8];
SamplerState linearSampler;
StructuredBuffer<float4> lists[8];
RWTexture2D<uint> counts[8];
RWBuffer<float> grid[2][4];
Buffer<float> tables[8];
ConstantBuffer<Tint> tints[8];
uint chosen;

static int current;

float4 look(uint i, float2 uv) { return maps[i].Sample(linearSampler, uv); }
uint marked(uint i) { return NonUniformResourceIndex(i); }
float fromTable() { return tables[current][0]; }

float4 main(float2 uv : UV, nointerpolation uint which : WHICH) : SV_Target {
    float4 sum = lists[NonUniformResourceIndex(which) + 1][0];
    uint either = 0;
    if (uv.x > 0) either = NonUniformResourceIndex(which);
    InterlockedAdd(counts[either][int2(0, 0)], 1);
    grid[1][(int64_t)marked(which)][0] = 1;
    current = NonUniformResourceIndex(which);
    return sum + look(NonUniformResourceIndex(which), uv) + fromTable() + tints[chosen].color;
}
