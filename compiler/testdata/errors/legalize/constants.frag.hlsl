// flags: -V -D -e main --aml --amb
Texture2D map;
SamplerState how;

float4 main(float2 uv : UV, nointerpolation int n : N) : SV_Target {
    float4 sum = map.Sample(how, uv, int2(n, 0)); // ERROR "a texel offset must be known"
    for (int i = 0; i < n; i++)
        sum += map.Sample(how, uv, int2(i, 0)); // ERROR "a texel offset must be known"
    float2 moved = uv * 2;
    sum.xy += EvaluateAttributeAtCentroid(moved); // ERROR "only an input of the shader can be interpolated"
    return sum;
}
