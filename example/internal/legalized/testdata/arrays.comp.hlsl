// Unrolling and references: a local array of textures, and a copy of a global one.
#include "resources.hlsli"

float fromCopy(Texture2D all[4], uint which, uint i) { return all[which].Load(texel(i)).r; }

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex, uint3 group : SV_GroupID) {
    Texture2D both[2];
    both[0] = green;
    both[1] = red;
    [unroll] for (int k = 0; k < 2; k++)
        first[i] = first[i] * 3 + both[k].Load(texel(i)).r;
    second[i] = fromCopy(tiles, group.x + 2, i);
}
