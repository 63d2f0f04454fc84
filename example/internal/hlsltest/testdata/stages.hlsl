#include "check.hlsli"

struct Values
{
    nointerpolation int2x2 whole : WHOLE;
    nointerpolation bool odd : ODD;
    float2x3 rows : MATRIX;
    float list[2] : LIST;
};

struct Vertex
{
    float4 at : SV_Position;
    Values values;
    float2 clip : SV_ClipDistance;
};

struct Patch
{
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float2 sum : ADDED;
};

Values valuesOf(int i)
{
    Values v = { int2x2(i, 1, 2, 3), i % 2 == 1, float2x3(1, 2, 3, 4, 5, i), { 6, i } };
    return v;
}

bool holds(Values v, int i)
{
    Values want = valuesOf(i);
    return all(v.whole == want.whole) && v.odd == want.odd && all(abs(v.rows - want.rows) < 1e-3) && abs(v.list[0] - 6) + abs(v.list[1] - i) < 1e-3;
}

Vertex vertex(uint id : SV_VertexID, uint instance : SV_InstanceID)
{
    CHECK(id < 3 && instance == 0);
    Vertex v = { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0.25, 1), valuesOf(id), float2(1, 2) };
    return v;
}

Patch factors(InputPatch<Vertex, 3> given, const OutputPatch<Vertex, 3> made, uint id : SV_PrimitiveID)
{
    CHECK(id == 0 && holds(given[2].values, 2) && holds(made[1].values, 11));
    CHECK(made[2].clip == float2(2, 4));
    CHECK(made[2].at == given[2].at);
    Patch p = { { 1, 1, 1 }, 1, float2(7, made[0].values.list[1]) };
    return p;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 3> given, uint id : SV_OutputControlPointID)
{
    CHECK(holds(given[id].values, id));
    Vertex v = { given[id].at, valuesOf(10 + id), 2 * given[id].clip };
    return v;
}

[domain("tri")]
Vertex domain(Patch patch, float3 weights : SV_DomainLocation, const OutputPatch<Vertex, 3> points)
{
    CHECK(patch.edges[2] == 1 && patch.sum.x == 7 && patch.sum.y == 10);
    CHECK(holds(points[2].values, 12) && points[1].clip.y == 4);
    Vertex v = { weights.x * points[0].at + weights.y * points[1].at + weights.z * points[2].at, valuesOf(20), points[0].clip + 1 };
    return v;
}

[maxvertexcount(3)] [instance(1)]
void geometry(triangle Vertex corners[3], uint instance : SV_GSInstanceID, inout TriangleStream<Vertex> stream)
{
    for (int i = 0; i < 3; i++) {
        CHECK(instance == 0 && holds(corners[i].values, 20) && corners[i].clip.y == 5);
        Vertex v = { 2 * corners[i].at, valuesOf(31), float2(corners[i].at.x, 1) };
        stream.Append(v);
    }
}

float4 pixel(Vertex v, uint covered : SV_Coverage) : SV_Target
{
    float2 slopes = float2(ddx(v.at.x), ddy(v.clip.x));
    CHECK(holds(v.values, 31) && covered != 0);
    CHECK(v.at.x > 4 && abs(v.clip.x - (v.at.x / 4 - 1)) < 1e-3);
    CHECK(near(float4(v.at.zw, slopes), float4(0.25, 0.5, 1, 0)));
    return 1;
}
