// The intrinsics of arithmetic.
float4 main(float4 a : A, float3 b : B, float s : S, int2 n : N, uint u : U) : SV_Target
{
    float4 r = abs(a) + acos(a) + asin(a) + atan(a) + atan2(a, s) + ceil(a) + cos(a) + cosh(a) + degrees(a) + exp(a) + exp2(a);
    r += floor(a) + frac(a) + log(a) + log10(a) + log2(a) + pow(a, 2) + radians(a) + rcp(a) + round(a) + rsqrt(a) + saturate(a);
    r += sin(a) + sinh(a) + sqrt(a) + tan(a) + tanh(a) + trunc(a) + step(0.5, a) + smoothstep(0, 1, a) + mad(a, a, s);
    r += clamp(a, 0, s) + min(a, n.x) + max(u, s) + lerp(a, 1, s) + lerp(a, r, a) + dst(a, r) + D3DCOLORtoUBYTE4(a);
    r += ddx(a) + ddy(a) + ddx_fine(a) + ddy_fine(a) + ddx_coarse(a) + ddy_coarse(a) + fwidth(a);
    r.xyz += cross(b, a) + normalize(b) + reflect(b, b) + refract(b, b, s) + faceforward(b, b, b) + length(b) + distance(a, r) + dot(a, b);
    r += isnan(a) + isinf(a) + isfinite(a) + any(a) + all(n) + dot(n, n);
    r.xy += countbits(u) + firstbithigh(n) + firstbitlow(u) + reversebits(u) + abs(n) + clamp(n, -1, 1) + sign(n);
    r.xy += asfloat(n) + asint(a.xy) + asuint(s) + f16tof32(u) + f32tof16(a.xy) + (float)asdouble(u, u);
    float sine, cosine, whole;
    sincos(s, sine, cosine);
    return r + sine + cosine + modf(s, whole) + whole + frexp(s, whole) + log2(8) + EvaluateAttributeAtSample(a, u)
        + EvaluateAttributeSnapped(a, n) + EvaluateAttributeAtCentroid(s);
}
