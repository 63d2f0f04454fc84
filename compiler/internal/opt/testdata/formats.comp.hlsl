// Storage images keep their own format through structs, arrays, parameters and results that name none.
// want: OpTypeImage .* Rgba8
// lack: OpTypeImage .* (Rgba32f|Unknown)
[[vk::image_format("rgba8")]] RWTexture2D<float4> left;
[[vk::image_format("rgba8")]] RWTexture2D<float4> right;
[[vk::image_format("rgba8")]] RWTexture2D<float4> layers[2];

struct Counters { RWBuffer<uint> lists[2]; };
Counters counters;

void count(Counters c, uint i) { InterlockedAdd(c.lists[1][i], 1); }
void clear(RWTexture2D<float4> all[2], uint i) { all[0][int2(i, 0)] = all[1][int2(0, 0)]; }

struct Target { RWTexture2D<float4> image; int row; };

Target aim(RWTexture2D<float4> image) {
    Target t = { image, 1 };
    if (image[int2(1, 1)].x > 0) return t;
    t.row = 2;
    return t;
}

void brighten(Target t) { t.image[int2(0, t.row)] += 1; }

[numthreads(1, 1, 1)]
void main(uint2 id : SV_GroupID) {
    Target t = { left, 1 };
    brighten(t);
    count(counters, id.x);
    clear(layers, id.y);
    brighten(aim(right));
    RWTexture2D<float4> both[2] = { left, right };
    for (int i = 0; i < 2; i++) both[i][id] = 1;
}
