// flags: -V -D -e main -HV 2021 --target-env vulkan1.2
struct Vertex { float4 at : SV_Position; };
[outputtopology("line")] [numthreads(1, 1, 1)]
void main(out vertices Vertex v[2], out indices uint2 ends[1])
{
    v[0].at = v[1].at; // ERROR "can only be assigned to"
}
