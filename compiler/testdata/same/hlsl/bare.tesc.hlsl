// A hull shader that names no control point, and has nothing constant to say.
struct Point { float3 at : POSITION; };

void nothing() {}

[domain("isoline")]
[partitioning("integer")]
[outputtopology("line")]
[outputcontrolpoints(2)]
[patchconstantfunc("nothing")]
Point main(InputPatch<Point, 2> points)
{
    return points[0];
}
