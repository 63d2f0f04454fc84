// options: HLSL 2018
#include "check.hlsli"

struct Color { float3 rgb; };
struct Parts { float first; float rest[2]; };
float green(Color c) { return c.rgb.g; }
void darken(inout Color c) { c.rgb /= 2; }

[numthreads(1, 1, 1)]
void main()
{
    CHECK(!(zero && counted(1)) && (zero ? counted(1) : 2) == 2);
    CHECK(calls == 2 && __HLSL_VERSION == 2018);
    CHECK((bool2(true, zero) && true ? 1 : 2) == int2(1, 2));
    for (int i = 0; i < 3; i++) {}
    CHECK(i == 3);
    for (int i = 5; i < 7; i++) {}
    CHECK(i == 7);
    Parts parts = { 2, 4 + zero, 6 };
    darken(parts);
    Color color = parts;
    CHECK(green(parts) == 2 && color.rgb.b == 3);
}
