// The entry point's wrapper, the block of loose uniforms, and conversions.
struct Input { float3 at : POSITION; int2 cell : CELL; uint index : SV_VertexID; };
struct Output { float4 at : SV_Position; float2 near : SV_ClipDistance0; float fog : FOG; };

float4x4 transform;
static const float scale[2] = { 0.5, 2 };

Output main(Input input, out float2 uv : TEXCOORD)
{
    Output output = (Output)0;
    uv = input.cell * scale[input.index];
    output.at = mul(float4(input.at, 1), transform);
    [unroll] for (int i = 0; i < 2; i++)
        output.near[i] = i ? uv.x :
            saturate(uv.y);
    return output;
}
