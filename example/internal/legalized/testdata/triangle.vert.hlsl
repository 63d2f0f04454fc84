#include "varyings.hlsli"

static const float2 corners[3] = { float2(-0.93, -0.81), float2(0.97, -0.55), float2(-0.21, 0.95) };

Varyings main(uint i : SV_VertexID, out float4 position : SV_Position) {
    position = float4(corners[i], 0.5, 1);
    Varyings v = { float4(i == uint3(0, 1, 2), 0.25 * i), corners[i] * 0.5 + 0.5 };
    return v;
}
