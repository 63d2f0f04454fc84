#include "check.hlsli"

struct Cell { int value; uint2 pair; };
[[vk::binding(1)]] RWByteAddressBuffer bytes;
[[vk::binding(1)]] RWStructuredBuffer<int> ints;
groupshared Cell cell;
groupshared uint slots[4];
groupshared float2x2 gm;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex, int2 id : SV_DispatchThreadID, uint thread : SV_GroupThreadID)
{
    CHECK(id == int2(lane, 0) && thread == lane);
    if (lane == 0) cell = (Cell)0;
    slots[lane] = 10 * lane;
    gm[lane / 2][lane % 2] = lane;
    GroupMemoryBarrierWithGroupSync();
    InterlockedMin(cell.value, -(int)lane);
    InterlockedOr(cell.pair.y, 1 << lane);
    InterlockedAdd(cell.pair[zero], slots[3 - lane]);
    GroupMemoryBarrierWithGroupSync();
    CHECK(cell.value == -3 && cell.pair == uint2(60, 15) && all(gm == float2x2(0, 1, 2, 3)));
    GroupMemoryBarrierWithGroupSync();
    if (lane != 0) return;

    int old;
    float converted;
    InterlockedMax(cell.value, 2u, old);
    CHECK(old == -3 && cell.value == 2);
    InterlockedMax(slots[counted(1)], -1, converted);
    CHECK(converted == 10 && slots[1] == 0xffffffff && calls == 1);
    InterlockedCompareExchange(cell.value, 1, 50, old);
    CHECK(old == 2 && cell.value == 2);
    InterlockedCompareExchange(cell.value, 2, 50, old);
    InterlockedCompareStore(cell.value, 50, 60);
    InterlockedXor(cell.value, 5);
    InterlockedAnd(cell.value, 0x1f);
    InterlockedExchange(cell.value, old, old);
    CHECK(old == 25 && cell.value == 2);

    uint word;
    bytes.Store4(16, uint4(1, 2, 3, 4));
    bytes.InterlockedAdd(20, 5, word);
    bytes.InterlockedCompareExchange(24, 3, 30, old);
    bytes.InterlockedCompareStore(28, 5, 40);
    bytes.InterlockedExchange(counted(16), 9, word);
    CHECK(bytes.Load4(16) == uint4(9, 7, 30, 4) && word == 1 && old == 3 && calls == 2);
    CHECK(bytes.Load3(counted(20)) == uint3(7, 30, 4) && calls == 3);
    bytes.Store2(0, 7);
    bytes.Store(8, -1);
    CHECK(bytes.Load2(0) == 7 && bytes.Load(8) > 0 && bytes.Load<int>(8) == -1);
    bytes.Store(bytes.Load(0) + 1, bytes.Load(4) + 1);
    CHECK(bytes.Load(8) == 8);
    ints[40] = -5;
    InterlockedMin(ints[40], 3, old);
    CHECK(ints[40] == -5 && old == -5);
}
