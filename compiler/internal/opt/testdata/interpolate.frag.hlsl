// Interpolation reaches the inputs through copies, members, swizzles and indices.
// want: InterpolateAtCentroid
// want: InterpolateAtSample
// lack: OpVariable .* Function
struct Varyings { float4 color : COLOR; float2 uv : TEXCOORD0; };

float2 atCenter(float2 v) { return EvaluateAttributeAtCentroid(v); }

float4 main(Varyings v, float fog : FOG) : SV_Target {
    Varyings copy = v;
    return float4(atCenter(copy.uv), atCenter(v.color.zx)) + EvaluateAttributeAtSample(fog, 1) + EvaluateAttributeAtSample(v.color.y, 2);
}
