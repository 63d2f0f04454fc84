#include "check.hlsli"

static const float knownNaN = asfloat(0x7fc00000u), saturatedNaN = saturate(knownNaN);

int which(half) { return 1; }
int which(float) { return 2; }
int which(min16float) { return 3; }
int which(double) { return 4; }
int width(uint) { return 32; }
int width(int64_t) { return 64; }
int spread(float2) { return 1; }
int spread(int) { return 2; }
int family(float) { return 1; }
int family(uint) { return 2; }
int direction(int x) { return 1; }
int direction(out float x) { x = 0; return 2; }

#if __HLSL_VERSION == 2021 && defined(__spirv__) && __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE && !defined(__HLSL_ENABLE_16_BIT)
#define PASTE(a, b) a##b
#define FIRST(a, ...) a
#define REST(a, ...) int2(__VA_ARGS__)
#endif
#if !(1u << 40 > 0 ? true : false) || !__has_include("check.hlsli") || __has_include(<none.h>) || !__has_feature(hlsl_vk_buffer_pointer) || __has_feature(none)
#error
#endif
#define LIST(a, ...) int2(a, ## __VA_ARGS__)
#define TWICE(a) a + a
#if !defined(__COUNTER__) || __COUNTER__ != 0 || __COUNTER__ != 1 || TWICE(__COUNTER__) != 4 || __COUNTER__ != 3
#error
#endif
#define one 1
static const int onetwo = 12;

[numthreads(1, 1, 1)]
void main()
{
    half h = 1;
    min16float m = 1;
    CHECK(which(h) == 1 && which(h * 2.0) == 1 && which(h * 2.0f) == 2 && which(m + 1) == 3 && which(m * h) == 1 && which(1.0) == 2 && which(1.0l) == 4);
    CHECK(which(saturate(m)) == 3 && which(half2(1, 2).x) == 1 && which(zero) == 2);
    int i = -1;
    CHECK(width(i) == 64 && width(zero) == 32 && spread(1.0f) == 1 && family(i) == 2 && family(h) == 1 && direction(1.5) == 1);

    uint64_t big = 1 << 40;
    double tenth = 0.1, rounded = 0.1f;
    CHECK(big == 1099511627776 && big >> 8 == 0x100000000 && 5000000000 / 2 == 2500000000u && -1ll < 0 && 1ull << 63 > 0);
    CHECK(tenth == 0.1l && rounded != tenth && tenth * 0.1 == 0.1l * 0.1l && 16777216.0f + 1.0f == 16777216.0f);
    CHECK((i & 0xffffffff) == -1 && i < 0x7fffffff && 1 / 2 == 0 && 1 / 2.0 == 0.5);

    CHECK(1u << (33 + zero) == 2 && 0x80000000u >> (63 + zero) == 1 && big << (65 + zero) == big * 2 && 1u << 33 == 2);
    uint shifted = 1;
    shifted <<= 36 + zero;
    CHECK(shifted == 16);

    CHECK(!(zero && counted(1)) && (!zero || counted(1)) && (zero ? counted(1) : 2) == 2 && calls == 0);
    CHECK(!and(zero, counted(1)) && or(!zero, counted(1)) && select(zero, counted(1), 2) == 2 && calls == 3);
    CHECK(select(bool2(true, zero), 1, float2(3, 4)) == float2(1, 4));
    float nan = asfloat(0x7fc00000 + zero);
    CHECK(!(nan != 1) && !(nan == 1) && min(nan, 2) == 2);
    CHECK(min(knownNaN, 2) == 2 && max(2, knownNaN) == 2 && clamp(knownNaN, 1, 2) == 1 && saturatedNaN == 0);
    CHECK(max(float2(knownNaN, 3), 2) == float2(2, 3));
    CHECK((-7 + (int)zero) % 3 == -1);

    uint64_t wide = 0x00f0000000000100 + zero;
    CHECK(countbits(wide) == 5 && firstbithigh(wide) == 55 && firstbitlow(wide) == 8 && firstbitlow(wide >> 9 << 9) == 52);
    CHECK(firstbithigh((uint64_t)zero) == ~0u && firstbitlow((uint64_t)zero) == ~0u && firstbithigh(-(int64_t)wide) == 55 && firstbithigh(wide & 0xfff) == 8);
    CHECK(reversebits(wide) == 0x0080000000000f00);
    uint word = 0x80ff7f01 + zero;
    CHECK(unpack_u8u32(word) == uint4(1, 127, 255, 128));
    CHECK(unpack_s8s32(word) == int4(1, 127, -1, -128));
    CHECK(pack_u8(uint4(0x101, 127, 255, 128) + zero) == word && pack_clamp_s8(int4(1, 500, -1, -500) * -i) == word && pack_clamp_u8(int4(1, 127, 500, i)) == 0x00ff7f01);
    CHECK(dot4add_u8packed(word, 0x01010101, 1) == 512 && dot4add_i8packed(word, 0x01010101, 1) == 0 && dot2add(half2(1, 2), half2(3, 4) * h, 5) == 16);
    CHECK(AddUint64(uint2(~zero, 1), uint2(2, 3)) == uint2(1, 5));
    CHECK(PASTE(one, two) == 12 && FIRST(1, 2, 3) == 1 && FIRST(4) == 4 && all(REST(1, 2, 3) == int2(2, 3)));
    CHECK(PASTE(1, 2u) == 12 && LIST(1, 2).y == 2 && LIST(int2(3, 4)).y == 4);
}
