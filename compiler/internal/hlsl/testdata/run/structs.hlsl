#include "check.hlsli"

namespace geometry {
    struct Meters {
        float value;
        Meters operator+(Meters other) { Meters sum = { value + other.value }; return sum; }
        Meters operator*(float scale) { Meters m = { value * scale }; return m; }
        Meters operator-() { Meters m = { -value }; return m; }
        bool operator<(Meters other) { return value < other.value; }
        float operator[](int i) { return value * i; }
        float operator()(float a, float b) { return value + a * b; }
        operator int() { return 100 * value; }
    };
    float feet(Meters m) { return 3 * m.value; }
    namespace detail { static const int depth = 2; int pick(int) { return 1; } }
}
namespace geometry { int reopened() { return detail::depth; } }
namespace other { int pick(float2) { return 2; } }
using geometry::Meters;
using Length = geometry::Meters;

enum Color { Red, Green = 5, Blue, Last = Blue + 1 };
enum class Mode : uint { Off, On = 0x80000000 };
int which(Color) { return 1; }
int which(int) { return 2; }
int which(Mode) { return 3; }

interface Named { int name(); };
struct Base {
    int a;
    static const int limit;
    int get() { return a; }
    void set(int value) { a = value; }
    int shadowed() { return 1; }
};
const int Base::limit = 4;
struct Derived : Base, Named {
    int b;
    int name() { return 9; }
    int shadowed() { return 10 + Base::shadowed(); }
    void both(int value) { set(value); b = a + limit; }
};
struct Again : Derived { int a; struct Inner { int x; } inner; };
int viaBase(Base b) { return b.a; }
void bump(inout Base b) { b.a++; }

struct Counter { uint hits; uint misses; void hit() { hits++; } uint both() const { return hits + misses; } };
[[vk::binding(1)]] RWStructuredBuffer<Counter> counters;

[numthreads(1, 1, 1)]
void main()
{
    Meters a = { 2 };
    Length b = { 3.0 + zero };
    CHECK((a + b * 2).value == 8 && (-a).value == -2 && a < b && a[3] == 6 && a(2, 3) == 8 && (int)b == 300);
    CHECK(feet(a) == 6 && geometry::reopened() == 2);
    {
        using namespace geometry::detail;
        using namespace other;
        CHECK(pick(1) == 1 && pick(float2(1, 2)) == 2 && depth == 2);
    }
    Color c = Blue;
    CHECK(c == 6 && Last == 7 && Color::Green == 5 && which(c) == 1 && which(c + 1) == 2 && which(Mode::On) == 3);
    Mode m = Mode::On;
    CHECK((uint)m == 1u << 31 && m != Mode::Off);
    switch (c) { case Blue: CHECK(true); break; default: break; }

    Derived d = { 1, 2 };
    d.both(5);
    bump(d);
    CHECK(d.get() == 6 && d.b == 9 && viaBase(d) == 6 && ((Base)d).a == 6 && d.shadowed() == 11 && d.Base::shadowed() == 1 && d.name() == 9);
    Again again = { 1, 2, 3, 4 };
    Again::Inner inner = again.inner;
    CHECK(again.a == 3 && again.get() == 1 && again.Base::a == 1 && inner.x == 4 && again.limit == 4);
    float sized[Base::limit];
    CHECK(sizeof(sized) == 16 && sizeof(Again) == 16 && sizeof(float3x3) == 36 && sizeof(double2) == 16 && sizeof counted(1) == 4 && calls == 0);

    counters[0].hit();
    CHECK(counters[0].hits == 1 && counters[0].both() == 1 + asuint(1.0f));
}
