// Interpolation through a copy, a parameter, a swizzle and a run-time index, beside that of the plain inputs.
#include "varyings.hlsli"

#ifdef REFERENCE
float4 main(float4 color : COLOR, float2 uv : TEXCOORD0) : SV_Target {
    float4 inside = EvaluateAttributeAtCentroid(color);
    float4 sampled = EvaluateAttributeAtSample(color, 2);
    float2 shifted = EvaluateAttributeAtSample(uv, 1);
    return frac(4 * float4(inside.zx, sampled[uv.x > 0.5], shifted.y));
}
#else
float2 atCentroid(float2 value) { return EvaluateAttributeAtCentroid(value); }

float4 main(Varyings v) : SV_Target {
    Varyings copy = v;
    float4 color = v.color;
    return frac(4 * float4(atCentroid(copy.color.zx), EvaluateAttributeAtSample(color[v.uv.x > 0.5], 2), EvaluateAttributeAtSample(v.uv.y, 1)));
}
#endif
