// The domain shader that goes with patch.tesc.hlsl.
struct Point { float3 at : POSITION; float2 uv : TEXCOORD; };
struct Constants { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float3 center : CENTER; };

[domain("quad")]
float4 main(Constants constants, const OutputPatch<Point, 4> points, float2 uv : SV_DomainLocation) : SV_Position
{
    return float4(lerp(points[0].at, constants.center, uv.x), constants.edges[3] * constants.inside[1]);
}
