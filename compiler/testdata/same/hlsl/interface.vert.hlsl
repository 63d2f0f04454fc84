// Nested structs, arrays, system values and distances on both sides.
struct Instance { float4x4 world : WORLD; uint id : SV_InstanceID; };
struct Input { float3 at : POSITION; float2 uv[2] : TEXCOORD; Instance instance; };
struct Output {
    float4 at : SV_Position;
    nointerpolation float2 uv : TEXCOORD0;
    float2 near : SV_ClipDistance0;
    float far : SV_ClipDistance1;
    [[vk::builtin("PointSize")]] float size : PSIZE;
};

Output main(Input input, uint index : SV_VertexID, inout float fog : FOG, out float cull[2] : SV_CullDistance)
{
    Output output = (Output)0;
    output.at = mul(float4(input.at, 1), input.instance.world);
    output.uv = input.uv[index & 1] + input.instance.id;
    cull[0] = cull[1] = fog;
    return output;
}
