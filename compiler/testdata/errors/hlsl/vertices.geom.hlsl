struct Vertex { float4 at : SV_Position; };

[maxvertexcount(1)]
void main(triangle Vertex corners[2],                  // ERROR "this primitive has 3 vertices, not 2"
    float size : SIZE,                                 // ERROR "must be part of an array with an element for each vertex"
    inout PointStream<Vertex> stream)
{
}
