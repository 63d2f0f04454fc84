// Relaxed precision, precise and the spellings of types.
float4 main(min16float2 uv : TEXCOORD, half weight : WEIGHT) : SV_Target
{
    min16float low = uv.x * uv.y;
    min16int steps = 3;
    vector<float, 3> v = weight;
    matrix<float, 2, 3> m = { v, v };
    uint bits = 0b101 + 'a';
    precise float exact = v.x * v.y + weight;
    return float4(m[1], low + steps + bits + exact);
}
