// What every test shader is given. Each of its 64 threads writes its own elements.
[[vk::binding(0)]] RWStructuredBuffer<float> first;
[[vk::binding(1)]] RWStructuredBuffer<float> second;
[[vk::binding(2)]] Texture2D red;
[[vk::binding(3)]] Texture2D green;
#ifdef GRID
[[vk::binding(4)]] Texture2D tiles[2][2];
#else
[[vk::binding(4)]] Texture2D tiles[4];
#endif
[[vk::binding(5)]] SamplerState smooth;

int3 texel(uint i) { return int3(4 + i % 8, 4 + i / 8 % 8, 0); }
float2 center(uint i) { return (float2(texel(i).xy) + 0.5) / 16; }
