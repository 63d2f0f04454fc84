// options: resource heap at binding 4
#include "check.hlsli"

float second(StructuredBuffer<float> list) { return list[1]; }
template <typename T> struct Bindless { T operator[](uint i) { return (T)ResourceDescriptorHeap[i]; } };
static const Bindless<RWStructuredBuffer<float2> > pairs;

[numthreads(1, 1, 1)]
void main()
{
    RWByteAddressBuffer bytes = ResourceDescriptorHeap[NonUniformResourceIndex(zero)];
    CHECK(bytes.Load<float>(12) == 3);
    CHECK(second(ResourceDescriptorHeap[1]) == 1);
    pairs[zero + 1][2] = float2(7, 8);
    CHECK(pairs[1][2].y == 8 && pairs[0][2].y == 5);
}
