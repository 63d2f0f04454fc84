#include "check.hlsli"

[[vk::binding(1), vk::counter_binding(3)]] RWStructuredBuffer<float> values;

void push(RWStructuredBuffer<float> list, float value) { list[list.IncrementCounter()] = value; }
void pushTwice(RWStructuredBuffer<float> list, float value) { push(list, value); push(list, value + 1); }
float first(RWStructuredBuffer<float> list) { return list[0]; }

[numthreads(1, 1, 1)]
void main()
{
    pushTwice(values, 50);
    CHECK(first(values) == 50 && values[1] == 51 && values[2] == 2);
    RWStructuredBuffer<float> alias = values;
    CHECK(alias.DecrementCounter() == 1);
}
