// Overloads, default arguments, out parameters, methods and namespaces.
float pick(float x) { return 1; }
float pick(int x) { return 2; }
float pick(float2 x) { return 3; }
float scale(float x, float by = 2, int2 shift = int2(1, 2)) { return x * by + shift.y; }
void split(float x, out int whole, inout float total) { whole = x; total += x - whole; }
float later(float x);

namespace light {
    static float ambient = 0.125;
    namespace model { float lambert(float3 n, float3 l) { return saturate(dot(n, l)) + light::ambient; } }
}

struct Counter {
    int value;
    void add(int n) { value += n; }
    int doubled() { add(this.value); return value; }
    static int zero() { return 0; }
};

float4 main(float3 normal : NORMAL, uint id : ID) : SV_Target
{
    Counter counter;
    counter.value = Counter::zero();
    counter.add(id);
    float whole, total = 0;
    split(normal.x, whole, total);
    return float4(pick(id) + pick(normal.x) + pick(normal.xy) + pick(true), scale(whole) + scale(total, 3),
        light::model::lambert(normal, 1) + later(1), counter.doubled());
}

float later(float x) { return x + light::ambient; }
