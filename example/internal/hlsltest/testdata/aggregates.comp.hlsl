#include "check.hlsli"

struct Pair { float2 at; int weight; };
struct Derived : Pair { float extra; };
struct Four { int a, b, c, d; };
enum Mode { Off, Dim = 4, Bright };
enum class Side : uint { Left, Right };

[numthreads(1, 1, 1)]
void main()
{
    float x = 5 + zero;
    int2 pairs[] = { 1, 2, 3, 4 };
    CHECK(pairs.Length == 2 && pairs[1] == int2(3, 4));
    Pair flat = { x, 6, 7 };
    CHECK(flat.at == float2(5, 6) && flat.weight == 7);
    Pair braced[2] = { { x }, { 1, 2, 3 }, float2(4, 8) };
    CHECK(braced[0].weight == 2 && braced[1].at == float2(3, 4) && braced[1].weight == 8);
    Derived derived = { flat, 9 };
    CHECK(derived.at.y == 6 && derived.extra == 9);
    Pair sliced = (Pair)derived;
    CHECK(sliced.weight == 7);
    Four four = (Four)float4(x, 1.5, 2.5, 3.5);
    CHECK(four.a == 5 && four.d == 3);
    CHECK((float3)flat == float3(5, 6, 7));
    CHECK(float4(flat, 1) == float4(5, 6, 7, 1));
    float3 ordered[2] = { counted(1), float4(calls, counted(3), calls, 5), 6 };
    CHECK(ordered[0] == float3(1, 1, 3) && ordered[1] == float3(2, 5, 6));
    float2x2 m = float2x2(float3(x, 1, 2), 3);
    CHECK(m[1] == float2(2, 3));
    CHECK(Bright == 5 && Mode::Dim == 4 && Side::Right == 1);
    CHECK(near(log(int2(1, x)).xyxy, float2(0, 1.6094).xyxy));
}
