#include "check.hlsli"

static int g;
static int noted = 0;
int note(int digit) { noted = 10 * noted + digit; return digit; }
float2x2 noteMatrix(int digit) { return note(digit); }
int taken() { int all = noted; noted = 0; return all; }
void both(inout int a, inout int b) { a += 1; b += 10; }
int seesOld(inout int a) { a = 5; return g; }
int byValue(int a) { g = 9; a++; return a; }
void setThenStep(out float x, inout int i) { x = 7; i++; }
void setIntThenStep(out int x, inout int i) { x = 7; i++; }
void addThenStep(inout float x, inout int i) { x += 7; i++; }
void mixed(int a, inout float b, int c) { b += a + c; }
void outs(out float a, out int b) { a = 1.5; b = 2; }
void wide(out float4 v) { v = float4(1, 2, 3, 4); }
int digits(int a, int b, int c = 3, float2 d = 4) { return 1000 * a + 100 * b + 10 * c + d.y; }
int proto(int a, int b = 2);
int proto(int a, int b) { return a * b; }
void arrays(int a[2], out int b[2]) { b[0] = a[1]; b[1] = a[0]; }
int change() { g += 10; return 1; }
struct P { int a, b; int sum(P o) { a = 100; return o.a + b; } void set(out int x) { x = 3; a = 4; } };
P flip(P p) { P q = { p.b, p.a }; return q; }
int kind(int x) { return 1; }
int kind(uint x) { return 2; }
int kind(float x) { return 3; }
int kind(bool x) { return 4; }
int kind(double x) { return 5; }
int next() { static int n = 10; return n++; }
int next2() { static int n = 20; { static int n = 30; n++; } return n++; }
static int first = next(), second = next() + first;

[numthreads(1, 1, 1)]
void main()
{
    const int one = 1 + zero;
    int i = zero;
    CHECK(int3(i++, i++, i++) == int3(0, 1, 2));
    CHECK(digits(note(1), note(2)) == 1234 && taken() == 12);
    i = one;
    CHECK(digits(i, i++, i) == 1124);
    i = one;
    CHECK(int2(i, ++i) == int2(1, 2));
    CHECK(proto(4) == 8);
    mul(noteMatrix(1), noteMatrix(2));
    CHECK(taken() == 12);
    mul(note(1), float2(note(2), 0));
    CHECK(taken() == 12);
    float2 chosen = bool2(note(1), 0) ? note(2) : note(3);
    CHECK(taken() == 123);
    float picked = note(1) ? note(2) : note(3);
    CHECK(taken() == 123);
    lit(note(1), note(2), note(3));
    CHECK(taken() == 123);
    msad4(note(1), note(2), note(3));
    CHECK(taken() == 123);
    lerp(note(1), note(2), note(3)) + smoothstep(note(4), note(5), note(6));
    CHECK(taken() == 123456);
    dst(note(1), note(2)), ldexp(note(3), note(4)), mad(note(5), note(6), note(7)), fmod(note(8), note(9));
    CHECK(taken() == 123456789);
    rcp(note(1)), saturate(note(2)), log10(note(3)), isfinite(note(4)), f16tof32(note(5).xx), D3DCOLORtoUBYTE4(note(6)), sign((uint)note(7));
    CHECK(taken() == 1234567);
    int list[4] = { 0, 0, 0, 0 };
    mixed(note(1), list[note(2)], note(3));
    CHECK(list[2] == 4);
    CHECK(taken() == 123);
    float floats[4] = { 0, 0, 0, 0 };
    mixed(note(1), floats[note(2)], note(3));
    CHECK(taken() == 123);
    outs(list[note(1)], floats[note(2)]);
    CHECK(list[1] == 1 && floats[2] == 2 && taken() == 12);

    // An argument names its place before the call.
    int at[3] = { 0, 0, 0 };
    i = zero;
    setIntThenStep(at[i], i);
    CHECK(at[0] == 7 && at[1] == 0);
    at[0] = i = zero;
    setThenStep(at[i], i);
    CHECK(at[0] == 7 && at[1] == 0);
    at[0] = at[1] = i = zero;
    addThenStep(at[i], i);
    CHECK(at[0] == 7 && at[1] == 0);
    at[0] = at[1] = i = zero;
    setThenStep(at[i++], g);
    CHECK(at[0] == 7 && i == 1);

    i = zero;
    both(i, i);
    CHECK(i == 10);
    g = one;
    CHECK(seesOld(g) == 1 && g == 5);
    CHECK(byValue(g) == 6 && g == 9);
    float2 two;
    wide(two);
    CHECK(two == float2(1, 2));
    int4 four;
    wide(four.wzyx);
    CHECK(four == int4(4, 3, 2, 1));
    int pair[2] = { one, 2 };
    arrays(pair, pair);
    CHECK(pair[0] == 2 && pair[1] == 1);
    P p = { one, 2 };
    p = flip(p);
    CHECK(p.a == 2 && p.b == 1);
    CHECK(p.sum(p) == 3 && p.a == 100);
    P ps[2] = { 1, 2, 3, 4 };
    ps[one].set(ps[one].b);
    CHECK(ps[1].a == 4 && ps[1].b == 3);
    g = one;
    CHECK(g + change() == 2);
    g = one;
    CHECK(digits(g, change()) == 1134);
    g = one;
    CHECK(max(g, change()) == 1);
    g = one;
    int listed[2] = { g, change() };
    CHECK(listed[0] == 1);
    CHECK(kind(one) == 1 && kind(1u) == 2 && kind(1.0) == 3 && kind(true) == 4 && kind(1.0L) == 5);
    CHECK(kind(one + 1u) == 2 && kind(one > 0) == 4 && kind(true + true) == 1 && kind((half)1) == 3);
    CHECK(kind(sign(1.0 * one)) == 1);
    CHECK(kind(countbits(one)) == 2);
    CHECK(kind(abs(one)) == 1 && kind(min(one, 2.0)) == 3 && kind(dot(one.xx, 2)) == 1 && kind(pow(one, 2)) == 3);
    CHECK(kind(floor(one)) == 3 && kind(f32tof16(1)) == 2);
    CHECK(first == 10 && second == 21 && next() == 12 && next2() == 20 && next2() == 21);
}
