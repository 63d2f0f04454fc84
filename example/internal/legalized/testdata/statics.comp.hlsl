// Forwarding: a static texture that is assigned twice, and a branch on a constant.
#include "resources.hlsli"

static Texture2D current;
static float calls = 1;

float read(uint i) { return current.Load(texel(i)).g * calls++; }
void choose(bool useRed) {
    if (useRed) current = red; else current = green;
}

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    choose(true);
    first[i] = read(i);
    choose(false);
    second[i] = read(i);
}
