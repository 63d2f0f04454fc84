// options: 16-bit types
#include "check.hlsli"

[[vk::binding(1)]] RWByteAddressBuffer bytes;
struct Mixed { uint16_t a; float b; half3 c; double d; int16_t e; };

int width(int16_t) { return 16; }
int width(int) { return 32; }

[numthreads(1, 1, 1)]
void main()
{
    int16_t s = 32767 + zero;
    uint16_t u = 0x8001 + zero;
    CHECK(sizeof(half) == 2 && sizeof(min16int) == 2 && sizeof(Mixed) == 32);
    CHECK(s + 1 == -32768 && width(s + 1) == 16 && width(s + (int)zero) == 32 && width(max(s, 0)) == 16 && width(1) == 32);
    CHECK(u << (17 + zero) == 2 && countbits(-s) == 2 && reversebits(u + 1) == 0x4001 && firstbithigh(u) == 15 && firstbitlow(u - 1) == 15);
    CHECK(asuint16(1.0h + (half)zero) == 0x3c00 && asfloat16(u & 0 | 0x4000) == 2);
    CHECK(unpack_s8s16(0xff01 + zero) == int16_t4(1, -1, 0, 0));

    Mixed m = { 1, 2, 3, 4, 5, 6, -7 };
    bytes.Store(32, m);
    CHECK(bytes.Load(32) == 0x41000001 && bytes.Load<float>(36) == 2 && bytes.Load<half>(42) == 4 && bytes.Load<double>(48) == 6 && bytes.Load<int16_t>(56) == -7);
    CHECK(bytes.Load<Mixed>(32).c == half3(3, 4, 5));
    bytes.Store(6 + zero, half2(1, 2));
    CHECK(bytes.Load2(4) == uint2(0x3c000000, 0x40004000));
}
