// Writable textures, buffers, atomics and barriers.
struct Particle { float3 at; float age; float2 spin; };

RWTexture2D<float4> image : register(u0);
RWTexture2D<uint> hits;
[[spv::format_rg16f]] RWTexture3D<float2> field;
RWBuffer<int> typed;
StructuredBuffer<Particle> before;
globallycoherent RWStructuredBuffer<Particle> after;
AppendStructuredBuffer<uint> born;
ConsumeStructuredBuffer<uint> dead;
ByteAddressBuffer raw;
RWByteAddressBuffer words;
groupshared uint total;

void brighten(out float4 color) { color = 1; }
float ageOf(StructuredBuffer<Particle> list, uint i) { return list[i].age; }

[numthreads(8, 4, 1)]
void main(uint3 id : SV_DispatchThreadID, uint local : SV_GroupIndex, uint2 group : SV_GroupID)
{
    uint old, count, stride;
    image[id.xy] = image[group] * 2;
    image[id.xy] += 1;
    image[id.xy].wzyx = before[0].age;
    brighten(image[group]);
    field[id] = field.Load(id).yx;
    typed[local]++;
    --typed[0];
    InterlockedAdd(total, 1);
    InterlockedMax(hits[id.xy], local, old);
    InterlockedCompareExchange(total, 1, 2, old);
    GroupMemoryBarrierWithGroupSync();
    DeviceMemoryBarrier();
    AllMemoryBarrierWithGroupSync();

    before.GetDimensions(count, stride);
    after[after.IncrementCounter()] = before.Load(id.x);
    after[after.DecrementCounter()].age = ageOf(before, count - stride);
    born.Append(dead.Consume());
    uint3 three = raw.Load3(local * 4);
    words.Store3(16, three);
    words.Store(old, raw.Load(0));
    words.InterlockedOr(8, old, old);
}
