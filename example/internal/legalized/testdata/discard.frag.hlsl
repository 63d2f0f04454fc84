// Discards that are inlined into the condition, the body and the step of a loop, and after it.
#include "resources.hlsli"
#include "varyings.hlsli"

bool goesOn(Texture2D t, int2 at, int i) {
    clip(t.Load(int3(at.x, i, 0)).a - 0.03);
    return i < 4;
}

int stride(Texture2D t, int2 at, int i) {
    for (int k = 0; k < 2; k++) {
        if (t.Load(int3(at, 0))[k] < 0.002 * i) discard;
    }
    if (at.y > 8) return 2;
    return 1;
}

void drop(Texture2D t) { discard; }

float4 main(Varyings v) : SV_Target {
    int2 at = v.uv * 15;
    float sum = 0;
    for (int i = 0; goesOn(red, at, i); i += stride(green, at, i)) {
        if (at.x == 7 && i == 2) drop(red);
        sum += 0.2;
    }
    if (at.y == 4) drop(green);
    return v.color * sum;
}
