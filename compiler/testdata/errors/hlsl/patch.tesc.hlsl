struct Point { float3 at : POSITION; };

float divide(float loose : LOOSE) : SV_InsideTessFactor { return loose; } // ERROR "takes patches, system values and out parameters"

[domain("tri")]
[outputcontrolpoints(3)]
[patchconstantfunc("divide")]
Point main(InputPatch<Point, 3> points) { return points[0]; }
