// options: glslang's dialect, also unlegalized
#include "check.hlsli"

struct Tally
{
    int mine, other;
    void add();
};

static Tally kept = { 0, 0 };
groupshared Tally common;

void Tally::add()
{
    mine++;
    kept.other += 10;
}

[numthreads(1, 1, 1)]
void main()
{
    kept.add();
    CHECK(kept.mine == 1 && kept.other == 10);
    common.mine = zero + 4;
    common.add();
    CHECK(common.mine == 5 && kept.other == 20);
}
