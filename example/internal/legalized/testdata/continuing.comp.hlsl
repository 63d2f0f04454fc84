// Inlining: calls with several returns in the condition and the step of a loop.
#include "resources.hlsli"

uint stride(Texture2D t, uint at) {
#ifdef REFERENCE // glslang's module is invalid with two returns
    return t.Load(texel(at)).b > 0.3 ? 1 : 3;
#else
    if (t.Load(texel(at)).b > 0.3) return 1; else return 3;
#endif
}
bool goesOn(Texture2D t, uint at, uint end) {
    while (true) {
        if (at >= end) return false;
        if (t.Load(texel(at)).r < 0.9) return true;
        at += 2;
    }
}

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    for (uint at = i; goesOn(green, at, i + 12); at += stride(red, at)) {
        if (at % 4 == 0) continue;
        first[i] += at;
    }
    uint n = 0;
    do second[i] += n; while ((n += stride(green, i + n)) < 9);
}
