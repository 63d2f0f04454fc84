// Interpolation, targets, depth and coverage.
struct Input {
    float4 at : SV_Position;
    [[vk::location(3)]] centroid float2 uv : TEXCOORD0;
    [[vk::location(1)]] noperspective sample float3 normal : NORMAL;
    [[vk::location(5)]] int2 cell : CELL;
    bool front : SV_IsFrontFace;
    float3 clipped : SV_ClipDistance;
};
struct Output { float4 albedo : SV_Target2; uint id : SV_Target0; float depth : SV_DepthLessEqual; uint mask : SV_Coverage; };

Output main(Input input, uint which : SV_SampleIndex, uint primitive : SV_PrimitiveID)
{
    Output output;
    output.albedo = float4(input.normal + input.clipped, input.front) + input.uv.x;
    output.id = input.cell.x + which + primitive;
    output.depth = input.at.z;
    output.mask = 5;
    return output;
}
