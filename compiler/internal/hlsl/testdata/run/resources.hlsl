#include "check.hlsli"

[[vk::binding(1), vk::counter_binding(3)]] RWStructuredBuffer<float> values;
[[vk::binding(4)]] RWStructuredBuffer<float> lists[2];
struct Settings { float4 a; float scale; float scaled(float x) { return scale * x; } };
ConstantBuffer<Settings> settings : register(b2);

struct View {
    RWStructuredBuffer<float> list;
    uint first;
    float get(uint i) { return list[first + i]; }
    void set(uint i, float value) { list[first + i] = value; }
};
RWStructuredBuffer<float> listAt(uint i) { return lists[i]; }
void choose(out RWStructuredBuffer<float> list) { list = lists[1]; }
View viewOf(RWStructuredBuffer<float> list, uint first) { View v = { list, first }; return v; }
uint take(RWStructuredBuffer<float> list) { return list.IncrementCounter(); }
static RWStructuredBuffer<float> current = lists[0];

[numthreads(1, 1, 1)]
void main()
{
    RWStructuredBuffer<float> list = lists[zero];
    list[0] = 100;
    list = listAt(counted(1));
    list[0] = 200;
    CHECK(lists[0][0] == 100 && lists[1][0] == 200 && listAt(1)[5] == 5 && current[0] == 100 && calls == 1);
    View view = viewOf(list, 10);
    view.set(1, -1);
    view.list[12] += 1;
    CHECK(lists[1][11] == -1 && view.get(2) == 13 && viewOf(values, 3).get(1) == 4);
    choose(current);
    uint count, stride;
    current.GetDimensions(count, stride);
    CHECK(current[0] == 200 && count == 256 && stride == 4);
    RWStructuredBuffer<float> both[2] = { values, lists[0] };
    CHECK(both[1][0] == 100 && both[0][0] == 0);
    RWStructuredBuffer<float> counting = values;
    CHECK(counting.IncrementCounter() == 0 && take(counting) == 1 && values.DecrementCounter() == 1);
    ConstantBuffer<Settings> own = settings;
    CHECK(own.scale == 4 && settings.scaled(2) == 8);
}
