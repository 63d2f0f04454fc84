#include "check.hlsli"

namespace outer {
    static const int base = 100;
    int offset(int x) { return base + x; }
    namespace inner { int twice(int x) { return 2 * offset(x) - base; } }
}

struct Tally {
    static const int step = 3;
    int total;
    void add() { total += step; }
    int read() { return total; }
    void addTwice();
};

void Tally::addTwice() { add(); add(); }

static Tally global = { 1 };
groupshared Tally shared_;
static int shadowed = 7;

static int unset;

int firstGiven(int x)
{
    static int first = counted(x);
    static int seen;
    return first + unset + 100 * seen++;
}

void bump(inout int x) { x += 1; }
void fill(out float2 v) { v = float2(8, 9); }
float saturate(float a, float b) { return a + b; }
int abs(int x) { return 77; }
float lerp(float a, float b, bool c) { return 7; }
int which(float x) { return 1; }
int which(float3 x) { return 3; }
int which(float x, float y) { return 11; }
int which(float3 x, float3 y) { return 33; }

[numthreads(1, 1, 1)]
void main()
{
    CHECK(outer::inner::twice(1 + zero) == 102);
    int shadowed = 1;
    CHECK(::shadowed == 7 && shadowed == 1);

    float f = 2.5 + zero;
    bump(f);
    CHECK(f == 3);
    float list[2] = { 1, 2 };
    bump(list[counted(1)]);
    CHECK(list[1] == 3 && calls == 1);
    float2x2 m = zero;
    fill(m._11_22);
    CHECK(m == float2x2(8, 0, 0, 9));

    global.addTwice();
    CHECK(global.read() == 7);
    shared_.total = zero;
    shared_.add();
    CHECK(shared_.read() == Tally::step);
    Tally many[2] = { 1, 2 };
    many[counted(1)].add();
    CHECK(many[1].total == 5 && many[0].total == 1 && calls == 2);

    CHECK(firstGiven(4) == 4 && firstGiven(5) == 104 && calls == 3);
    CHECK(saturate(2, 3) == 5 && saturate(2.0 + zero) == 1);
    CHECK(abs(-1) == 77 && abs(-1.5 + zero) == 1.5 && lerp(0.0, 2.0, true) == 7 && lerp(0.0, 2.0, 0.5) == 1);
    CHECK(which(zero) == 1 && which(float4(1, 2, 3, 4)) == 3 && which(float3(1, 2, 3), 1.0) == 33);
}
