// options: glslang's dialect, also unlegalized
#include "check.hlsli"

[[vk::binding(1)]] RWStructuredBuffer<float> numbers;

struct Counter
{
    int n;
    int next() { return ++n; }
};

static Counter counter = { 0 };

int pair(int a, int b) { return a * 10 + b; }

void setBoth(out float x, inout int i)
{
    x = 7;
    i++;
}

[numthreads(1, 1, 1)]
void main()
{
    int z = zero;
    CHECK(sign(z + 0.5) / 2 == 0);
    CHECK(countbits(z + 1) - 2 > 0);
    CHECK(reversebits(z + 1) > 0);
    CHECK(all(z + 1) && !any(z));
    CHECK(abs(float2x2(z - 1, 2, -3, 4))[1] == float2(3, 4));
    CHECK(all(float2x2(z + 1, 2, 3, 4)) && !all(float2x2(z, 2, 3, 4)));
    CHECK(-7.0 % 4.0 == -3);
    CHECK(min(sqrt(-1.0), 2.0) == 2);

    int i = z + 1;
    CHECK(pair(i, i++) == 11);
    int a[3] = { 0, 0, 0 };
    i = z;
    setBoth(a[i], i);
    CHECK(a[0] == 7 && a[1] == 0 && i == 1);
    float2 v = float2(z + 1, 0);
    CHECK(mul(v++, float2x2(v, v)) == float2(2, 1));

    counter.next();
    CHECK(counter.next() == 2 && counter.n == 2);

    RWStructuredBuffer<float> named = numbers;
    named[z] = 5;
    CHECK(numbers[0] == 5);
}
