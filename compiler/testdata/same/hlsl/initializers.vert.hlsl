// Lists, casts to structs, constants and statics.
struct Inner { float2 at; int weight; };
struct Outer { Inner first; float3 color[2]; bool on; };

static const float weights[] = { 0.25, 0.5, 0.25 };
static const Inner origin = { float2(1, 2), 3 };
static Outer current = { { { 1, 2 }, 3 }, { float3(4, 5, 6), float3(7, 8, 9) }, true };
static const float2x3 basis = { 1, 2, 3, 4, 5, 6 };
typedef float2 Pair[2];

float next()
{
    static float calls = 10;
    return calls++;
}

float4 main(float x : X, uint i : SV_VertexID) : SV_Position
{
    Outer cleared = (Outer)0;
    Inner same = (Inner)x;
    Inner sum = (Inner)(x + 1);
    Inner made = { { x, 2 }, i };
    Inner partial = { float2(x, x) };
    Pair pair = { float2(x, 0), same.at };
    float2x2 rows = { { x, 1 }, { 2, x } };
    float2x2 flat = { x, 1, 2, x };
    const float scaled = x * weights[1];
    return float4(pair[i], rows[1] + flat._m00_m01) + weights[i] + origin.weight + basis[1][2] + current.color[i].x
        + cleared.first.weight + sum.weight + made.weight + partial.weight + scaled + next();
}
