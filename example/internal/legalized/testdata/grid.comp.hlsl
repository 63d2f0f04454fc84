// Flattening: an array of arrays of textures.
#define GRID
#include "resources.hlsli"

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex, uint3 group : SV_GroupID) {
    first[i] = tiles[1][0].Load(texel(i)).r;
    second[i] = tiles[group.x][group.x + 1].Load(texel(i)).r;
}
