#include "check.hlsli"

// Three columns of two, which are not the rows that a shader computes with.
struct Element { int2x3 m; float last; };
[[vk::binding(1)]] StructuredBuffer<Element> elements;
[[vk::binding(4)]] StructuredBuffer<int2x4> matrices[2];

[numthreads(1, 1, 1)]
void main()
{
    uint count, stride;
    elements.GetDimensions(count, stride);
    CHECK(count == 32 && stride == 32 && elements[1].last == 14);
    matrices[1].GetDimensions(count, stride);
    CHECK(count == 32 && stride == 32 && asfloat(matrices[1][1]._21) == 9);
}
