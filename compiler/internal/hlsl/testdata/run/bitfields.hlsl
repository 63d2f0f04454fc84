#include "check.hlsli"

enum Kind : uint { Small, Large = 3 };
static const uint width = 6;
struct Packed { uint low : 4; int middle : 8; Kind kind : 2; uint wide : 20; float weight; uint named : width; uint64_t far : 40; uint64_t rest : 24; };
struct Word { uint a : 8; uint b : 8; uint c : 16; };
struct Outer { Word words[2]; };
static const Word constant = { 0x1ff, 2, 3 };
struct Flags { uint : 2; bool on : 1; uint : 5; uint level : 3; bool off : 1; uint : 0; uint : 4; int next : sizeof(int); uint : 3; };
static const Flags constantFlags = { true, 5, false, -2 };

[[vk::binding(1)]] RWStructuredBuffer<Word> words;
[[vk::binding(1)]] RWByteAddressBuffer bytes;
cbuffer Uniforms : register(b2) { float skipped; Word uniformWord; };

void triple(inout uint x) { x *= 3; }

[numthreads(1, 1, 1)]
void main()
{
    CHECK(sizeof(Packed) == 24 && sizeof(Word) == 4);
    Packed p = { 17 + zero, -3, Large, 0xfffff, 1.5, 64 + 5, 1ull << 39, 7 };
    CHECK(p.low == 1 && p.middle == -3 && p.kind == Large && p.wide == 0xfffff && p.weight == 1.5 && p.named == 5 && p.far == 1ull << 39 && p.rest == 7);
    p.middle = 200;
    CHECK(p.middle == -56 && p.low == 1 && p.kind == Large);
    CHECK(p.low++ == 1 && ++p.low == 3 && (p.low += 14) == 1 && --p.low == 0 && p.middle == -56);
    p.low = 5;
    triple(p.low);
    CHECK(p.low == 15);
    p = (Packed)1;
    CHECK(p.low + p.middle + p.wide + p.far == 4);
    CHECK(constant.a == 0xff && constant.b == 2);
    Word copy = constant;
    CHECK((uint3)copy == uint3(0xff, 2, 3));

    Outer o = (Outer)0;
    o.words[counted(1)].b += 7;
    CHECK(calls == 1 && o.words[1].b == 7 && o.words[0].b == 0);

    CHECK(words[1].c == 0x3f80 && uniformWord.c == 0x4080);
    words[1].a = 0x12;
    words[2] = copy;
    DeviceMemoryBarrier();
    CHECK(bytes.Load(4) == 0x3f800012 && bytes.Load(8) == 0x000302ff);
    Packed q = { 1, -2, Large, 4, 5, 6, 7, 8 };
    bytes.Store(64, q);
    CHECK(bytes.Load(64) == (1 | 0xfe << 4 | 3 << 12) && bytes.Load(68) == 4 && all(bytes.Load2(80) == uint2(7, 8 << 8)));
    Packed r = bytes.Load<Packed>(64);
    CHECK(r.middle == -2 && r.kind == Large && r.wide == 4 && r.weight == 5 && r.named == 6 && r.far == 7 && r.rest == 8);

    Flags flags = { 2 + zero, 5, zero, -2 };
    CHECK(sizeof(Flags) == 8 && flags.on && flags.level == 5 && !flags.off && flags.next == -2);
    bytes.Store(128, flags);
    CHECK(bytes.Load2(128) == uint2(1 << 2 | 5 << 8, 0xe0));
    flags = constantFlags;
    flags.off = 2;
    flags.on &= zero;
    bytes.Store(128, flags);
    CHECK(bytes.Load2(128) == uint2(5 << 8 | 1 << 11, 0xe0));
    flags = bytes.Load<Flags>(128);
    CHECK(!flags.on && flags.level == 5 && flags.off && flags.next == -2);
}
