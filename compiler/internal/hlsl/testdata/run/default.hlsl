// options: glslang's dialect
#include "check.hlsli"

// What was an error is accepted, and the rest keeps its meaning.
template <typename T> T twice(T x) { return x + x; }
struct Base { int a; void bump() { a++; } };
struct Derived : Base { uint low : 4; uint high : 4; int operator[](int i) { return a * i; } };
int viaBase(Base b) { return b.a; }
int using(int sizeof) { int template = sizeof, operator = 1; return template + operator; }
const int folded = 3;

[numthreads(1, 1, 1)]
void main()
{
    Derived d = { 1, 18, 3 };
    d.bump();
    CHECK(twice(d[2]) == 8 && d.low == 2 && viaBase(d) == 2 && using(folded) == 4 && sizeof(Derived) == 8);
    CHECK(mul(int2x2(1, 2, 3, 4 + zero), int2(1, 1)) == int2(3, 7));
    bool skipped = zero && counted(1);
    CHECK(calls == 1 && 5000000000 / 2 == 2500000000u);
}
