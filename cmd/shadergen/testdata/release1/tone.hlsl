cbuffer Grade : register(b0) { float3x4 mix; float exposure; float2 curve[2]; };
Texture2D<float4> scene : register(t1);
SamplerState linear_clamp : register(s2);

float4 VSMain(uint id : SV_VertexID, out float2 uv : TEXCOORD0) : SV_Position {
    uv = float2(id & 2, (id << 1) & 2);
    return float4(uv * 2 - 1, 0, 1);
}

float4 PSMain(float2 uv : TEXCOORD0) : SV_Target {
    return float4(mul(mix, scene.Sample(linear_clamp, uv)) * exposure + curve[1].x, 1);
}
