#include "check.hlsli"

namespace a::inner { static int value = 1; int pick() { return 1; } }
namespace b { static int value = 2; int pick() { return 2; } int shape(float2) { return 2; } enum Side { Left = 3 }; int twice(Side s) { return 2 * s; } }
namespace alias = a::inner;
int shape(int) { return 1; }
namespace c { using namespace b; int shapes() { return 10 * shape(1) + shape(float2(1, 2)); } }
export { int exported() { return 5; } }
_Pragma("dxc diagnostic push")

cbuffer Constants : register(b2) { float first; namespace within { float second; } float third; };

enum class Mode : uint;
Mode same(Mode m) { return m; }
enum class Mode : uint { Off, On };

struct Later {
    struct Nested { int get() { return limit; } };
    int sum() { Number n = (Number)-1.5; return n + constant<3>(); }
    typedef int Number;
    template <int N> int constant() { return N; }
    static const int limit = 4;
};

struct Base { int hidden; int get(int) { return 1; } int get(float2) { return 2; } };
struct Derived : Base {
    using Base::get;
    static const int hidden = 7;
    int get(int) { return hidden; }
    int mode();
    int mode() const;
};
int Derived::mode() { return 1; }
int Derived::mode() const { return 2; }

int total(int list[], int n) { int sum = 0; for (int i = 0; i < n; i++) sum += list[i]; return sum; }
void clear(out int list[]) { list[1] = 0; }
int pair()[2] { int both[2] = { 4, 5 }; return both; }
int next(int step = counted(3)) { return step; }

groupshared uint left, right;
void add(groupshared uint sum, uint n) { InterlockedAdd(sum, n); }
void addTwice(groupshared uint sum) { add(sum, 1); add(sum, 2); }

struct Scale { float by; };
float3 mul(Scale s, float3 v) { return s.by * v; }

[numthreads(1, 1, 1)]
void main()
{
    { using namespace alias; CHECK(value == 1); }
    { using namespace b; CHECK(value == 2); }
    { using alias::pick; CHECK(pick() == 1); }
    { using b::pick; CHECK(pick() == 2); }
    CHECK(c::shapes() == 12 && twice(b::Left) == 6 && exported() == 5 && same(Mode::On) == Mode::On);
    CHECK(within::second == 1 && third == 2);

    Later later;
    Later::Nested nested;
    CHECK(later.sum() == 2 && nested.get() == 4);
    Derived derived = { 1 };
    const Derived fixed = derived;
    CHECK(derived.get(1) == 7 && derived.get(float2(1, 2)) == 2 && derived.hidden == 7 && derived.mode() == 1 && fixed.mode() == 2);

    int three[3] = { 1, 2, 3 + zero }, direct(6);
    CHECK(total(three, 3) == direct && total(pair(), 2) == 9 && (int2{ 1, 2 }).y == 2);
    clear(three);
    CHECK(three[1] == 0 && next() + next() == 6 && calls == 2);

    left = 0, right = 10;
    addTwice(left);
    addTwice(right);
    Scale scale = { 2 };
    CHECK(left == 3 && right == 13 && mul(scale, 1).z == 2);

    int rounds = 0;
    for (int i = 2; int more = i; i--) rounds += more;
    switch (zero) case 0: rounds++;
    CHECK(rounds == 4);
}
