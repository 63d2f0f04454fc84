#include "check.hlsli"

struct Item { float2x2 m; };
[[vk::binding(1), vk::counter_binding(3)]] AppendStructuredBuffer<float4> put;
[[vk::binding(1), vk::counter_binding(3)]] ConsumeStructuredBuffer<float4> get;
[[vk::binding(1), vk::counter_binding(3)]] ConsumeStructuredBuffer<Item> items;

[numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < 6; i++) put.Append(counted(i + 1) * int4(1, 2, 3, 4));
    DeviceMemoryBarrier();
    CHECK(calls == 6 && get.Consume().wx == float2(24, 6));
    CHECK(dst(get.Consume(), 1) == float4(1, 10, 15, 1));
    CHECK(items.Consume().m._11_22 == float2(4, 16));
    CHECK((float4)items.Consume() == float4(3, 9, 6, 12));
    get.Consume();
    CHECK(get.Consume() == float4(1, 2, 3, 4));
}
