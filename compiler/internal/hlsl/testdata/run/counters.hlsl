// A buffer keeps its counter wherever it goes.
#include "check.hlsli"

[[vk::binding(1)]] [[vk::counter_binding(3)]] RWStructuredBuffer<float> first;
[[vk::binding(1)]] [[vk::counter_binding(8)]] RWStructuredBuffer<float> second;

struct Queue
{
    RWStructuredBuffer<float> list;
    uint next() { return list.IncrementCounter(); }
};

RWStructuredBuffer<float> same(RWStructuredBuffer<float> list) { return list; }
void take(out RWStructuredBuffer<float> list) { list = second; }

[numthreads(1, 1, 1)]
void main()
{
    Queue a = { first }, b = { same(second) };
    CHECK(a.next() == 0 && a.next() == 1 && b.next() == 0);
    CHECK(same(a.list).IncrementCounter() == 2 && first.IncrementCounter() == 3);
    RWStructuredBuffer<float> local = a.list;
    CHECK(local.DecrementCounter() == 3 && local[5] == 5);
    take(local);
    CHECK(local.IncrementCounter() == 1 && b.next() == 2);
}
