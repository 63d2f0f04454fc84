// A stream that a helper appends to.
struct Vertex { float4 at : SV_Position; float2 uv : TEXCOORD; };
struct Layered { Vertex vertex; uint layer : SV_RenderTargetArrayIndex; };

void emit(Vertex v, uint layer, inout TriangleStream<Layered> stream)
{
    Layered result = { v, layer };
    stream.Append(result);
}

[maxvertexcount(3)]
[instance(2)]
void main(triangle Vertex corners[3], uint layer : SV_GSInstanceID, inout TriangleStream<Layered> stream)
{
    for (int i = 0; i < 3; i++)
        emit(corners[i], layer, stream);
    stream.RestartStrip();
}
