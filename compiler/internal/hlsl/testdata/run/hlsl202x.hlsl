// options: HLSL 202x
#include "check.hlsli"

struct Meters { float value; };
Meters operator*(float scale, Meters m) { m.value *= scale; return m; }
int which(half) { return 1; }
int which(float) { return 2; }

[numthreads(1, 1, 1)]
void main()
{
    Meters m = { 2 };
    half h = 1;
    double tenth = 0.1;
    uint64_t wrapped = 1 << 40;
    CHECK((3 * m).value == 6 && which(h * 2.0) == 2 && which(h * 2.0h) == 1 && tenth == (double)0.1f && wrapped == 256);
    CHECK(sizeof(2147483648) == 8 && sizeof(0x80000000) == 4 && __HLSL_VERSION > 2021);
}
