// Inlining: returns from inside branches, switches and nested loops.
#include "resources.hlsli"

float search(Texture2D t, uint start) {
    if (start % 7 == 0) return -1;
    for (uint y = 0; y < 3; y++) {
        uint x = 0;
        do {
            float value = t.Load(texel(start + x + 8 * y)).g;
            switch ((start + x) % 5) {
            case 0: if (value > 0.6) return value + y; break;
            case 1: continue;
            default: if (value < 0.05) return 10 * x + y;
            }
            second[start % 64] += 1;
        } while (++x < 4);
    }
    if (start & 1) return 100; else return 200;
}

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    for (uint round = 0; round < 2; round++)
        first[i] = first[i] * 0.5 + search(red, i + 64 * round) + search(green, i);
}
