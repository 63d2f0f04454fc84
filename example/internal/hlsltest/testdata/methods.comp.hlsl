#include "check.hlsli"

struct Slots {
    uint at[4];
    void put(uint i, uint value) { at[i] = value; }
    void putTwice(uint i) { put(i, 2 * i); }
    uint sum() { return at[0] + at[1] + at[2] + at[3]; }
};
groupshared Slots slots, several[2];

struct Pair {
    int a, b;
    void set(out int x) { x = 3; a = 4; }
    void step(inout int i) { a = b = ++i; }
    int announce();
};
static Pair global;
int listen() { return global.a; }
int Pair::announce() { a = 5; return listen(); }

struct Twin { int x; int get() { return 1; } static int tag() { return 10; } };
typedef Twin Alias;
int second() { struct Twin { int x; int get() { return 2; } static int tag() { return 20; } } t = { 0 }; return t.get() + Twin::tag(); }
int third() { struct Twin { int x; int get() { return 3; } static int tag() { return 30; } } t = { 0 }; return t.get() + Twin::tag(); }

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    // A method changes a shared object in place, and leaves the rest to other invocations.
    slots.put(lane, lane + 1);
    several[1 + zero].putTwice(lane);
    GroupMemoryBarrierWithGroupSync();
    CHECK(slots.sum() == 10 && several[1].sum() == 12);

    global.set(global.b);
    CHECK(global.a == 4 && global.b == 3);
    CHECK(global.announce() == 5);
    Pair pairs[2] = { 0, 0, 0, 0 };
    int i = zero;
    pairs[i].step(i);
    CHECK(pairs[0].a == 1 && pairs[1].a == 0 && i == 1);

    Twin twin = { 0 };
    CHECK(twin.get() + Alias::tag() == 11 && second() == 22 && third() == 33);
}
