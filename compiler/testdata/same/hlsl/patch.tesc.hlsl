// A hull shader with patch constants of its own.
struct Point { float3 at : POSITION; float2 uv : TEXCOORD; };
struct Constants { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float3 center : CENTER; };

Constants divide(InputPatch<Point, 4> points, uint patch : SV_PrimitiveID)
{
    Constants constants = (Constants)patch;
    constants.center = (points[0].at + points[2].at) / 2;
    return constants;
}

[domain("quad")]
[partitioning("fractional_even")]
[outputtopology("triangle_ccw")]
[outputcontrolpoints(4)]
[patchconstantfunc("divide")]
Point main(InputPatch<Point, 4> points, uint i : SV_OutputControlPointID)
{
    return points[i];
}
