#include "check.hlsli"

int cases(uint x)
{
    int r = 0;
    switch (x) {
    case 0: r += 1;
    case 1: case 2: r += 10; break;
    default: r += 100;
    case 7: { r += 1000; if (x == 7) break; r += 5; } break;
    case 8: return -1;
    case -1: r = 42;
    }
    return r;
}
struct In { int a; float2 b; };
struct Out { In x[2]; bool c; float2x2 m; };
static const int table[2][3] = { 1, 2, 3, 4, 5, 6 };
static const In consts[] = { { 1, 2, 3 }, { 4, float2(5, 6) } };
int early(int n) { for (int i = 0; ; i++) { do { if (i == n) return i; if (i & 1) break; continue; } while (false); } return -1; }

[numthreads(1, 1, 1)]
void main()
{
    const int one = 1 + zero;
    CHECK(cases(zero) == 11 && cases(2 * one) == 10 && cases(3 * one) == 1105 && cases(7 * one) == 1000);
    CHECK(cases(8 * one) == -1 && cases(-one) == 42 && early(3 * one) == 3);
    int sum = 0;
    [unroll] for (int i = 0, j = 10; i < 5 * one; i++, j--) {
        switch (i) { case 1: continue; case 3: break; default: sum += j; }
        sum += 100;
    }
    CHECK(sum == 424);
    int n = 3 * one;
    sum = 0;
    while (n--) { int fresh = 0; fresh += n; sum += fresh; }
    CHECK(sum == 3 && n == -1);
    do { if (++n < 2) continue; sum += 10; } while (n < 3);
    CHECK(sum == 23);
    for (float f = 0; f < 1; f += 0.25 * one) sum++;
    CHECK(sum == 27);
    for (n = 0; abs(float2x2(n, 0, 0, counted(1)))._11 < 2; n += counted(1) * 1.5) sum++;
    CHECK(sum == 29 && calls == 5);
    if (float x = 0.5 * one) sum = x * 4; else sum = 0;
    CHECK(sum == 2);
    Out o = (Out)(2.5 * one);
    CHECK(o.x[1].a == 2 && o.x[0].b == 2.5 && o.c && all(o.m == 2.5));
    Out q = { consts, 0, float4(1, 2, 3, 4) * one };
    CHECK(q.x[1].b == float2(5, 6) && !q.c && q.m._21 == 3);
    float all11[11] = (float[11])q;
    CHECK(all11[3] == 4 && all11[6] == 0 && all11[8] == 2);
    Out back = (Out)all11;
    CHECK(back.m._12 == 2 && back.x[1].a == 4);
    CHECK(table[one][2 * one] == 6 && table[0][one] == 2 && consts[one].b.y == 6);
    float4 vs[2] = { float3(1, 2, 3), float2(4, 5) * one, 6, 7, 8 };
    float2 halves[4] = (float2[4])vs;
    CHECK(halves[2] == float2(5, 6));
    In s = consts[one], t = consts[0];
    In r = one ? s : t;
    CHECK(r.a == 4);
    int grid[2][3] = table;
    int row[3] = grid[one];
    grid[0] = row;
    CHECK(grid[0][2] == 6);
    typedef int Three[3];
    Three tt[2] = table;
    CHECK(tt[1][2] == 6);
    int u[2] = {1, 2}, w = 3;
    CHECK(u[1] + w == 5);
    int shadow = 4 * one;
    { int shadow2 = shadow; int shadow = shadow2 + 1; CHECK(shadow == 5); }
}
