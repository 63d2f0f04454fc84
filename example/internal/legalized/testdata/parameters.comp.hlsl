// Inlining: textures and buffers as parameters and results, and out parameters.
#include "resources.hlsli"

Texture2D pick(Texture2D t) { return t; }
float read(Texture2D t, uint i, out float alpha) {
    float4 value = pick(t).Load(texel(i));
    alpha = value.a;
    return value.r;
}
void add(uint i, float value, RWStructuredBuffer<float> to) { to[i] += value; }

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    float a, b;
    float sum = read(red, i, a) - 3 * read(green, i + 1, b);
    add(i, sum, first);
    sum += a - b;
    add(i, sum, second);
    first[i] += sum;
}
