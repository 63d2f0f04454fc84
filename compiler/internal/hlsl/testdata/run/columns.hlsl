// Matrices of integers and bools lie in a buffer by columns, and can be written there.
#include "check.hlsli"

struct Item { int2x3 m; bool2x2 flags[2]; };

[[vk::binding(1)]] RWStructuredBuffer<Item> items;
[[vk::binding(1)]] RWStructuredBuffer<int> words;

void fill(out int3 row) { row = int3(31, 32, 33); }
void twice(inout int2x3 m) { m *= 2; }

[numthreads(1, 1, 1)]
void main()
{
    Item item = { 1, 2, 3, 4, 5, 6, true, false, false, false, false, true, false, false };
    items[zero] = item;
    DeviceMemoryBarrier();
    CHECK(words[0] == 1 && words[1] == 4 && words[2] == 2 && words[5] == 6 && words[6] == 1 && words[12] == 1);
    CHECK(items[0].m == item.m);

    items[0].m[zero + 1] = int3(7, 8, 9);
    items[0].m[0].zx += 10;
    items[0].m[counted(0)][counted(1)]++;
    CHECK(items[0].m == int2x3(11, 3, 13, 7, 8, 9));
    CHECK(calls == 2);
    int3 old = items[0].m[1]--;
    items[0].m._12_23 = int2(20, 21);
    InterlockedAdd(items[0].m[1][0], 100);
    CHECK(old == int3(7, 8, 9));
    CHECK(items[0].m == int2x3(11, 20, 13, 106, 7, 21));

    fill(items[0].m[0]);
    twice(items[0].m);
    CHECK(items[0].m == int2x3(62, 64, 66, 212, 14, 42));
    items[0].flags[zero + 1][1] = bool2(true, false);
    CHECK(items[0].flags[1] == bool2x2(false, true, true, false));
}
