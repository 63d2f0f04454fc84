// options: HLSL 2018
#include "check.hlsli"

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
}
