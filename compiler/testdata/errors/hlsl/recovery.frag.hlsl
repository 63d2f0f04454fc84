struct Light { float3 color float power; };     // ERROR "expected ';', found 'float'"
struct Fine { float x; float get() { return x +; } float twice() { return 2 * x; } }; // ERROR "expected an expression"
cbuffer Scene { float4 tint; float scale[; float bias; };   // ERROR "expected an expression"
static const float weights[] = { 1, 2 3 };      // ERROR "expected '}'"
enum Mode { Off; On };                          // ERROR "expected '}'"
float header(float a b) { return a; }           // ERROR "expected '\\)'"
struct Holder { Unknown u; float y; };          // ERROR "'Unknown' is not a type"
Texture2D map                                   // a missing semicolon shows at what follows
SamplerState nearest;                           // ERROR "expected ';'"

float statements(int n)
{
    float before = nothing;                     // ERROR "'nothing' is not declared"
    for (int i = 0; i < n n; i++) {             // ERROR "expected ';'"
        if (i) break;
        before += ;                             // ERROR "expected an expression"
    }
    if (n 1) return 1;                          // ERROR "expected '\\)'"
    else n = 2;
    switch (n 1) { case 1: n++; default: break; } // ERROR "expected '\\)'"
    float list[2] = { 1, 2;                     // ERROR "expected '}'"
    return (before;                             // ERROR "expected '\\)'"
}

float4 main(Fine fine : FINE) : SV_Target
{
    Light light;
    Holder holder;
    Missing m = 1;                              // ERROR "'Missing' is not a type"
    Missing again = m;
    float a = light.power + holder.y;
    float b = header(1, 2) + weights[0] + scale[0] + On;
    map.Sample(nearest, a + b);
    fine.x = fine.y;                            // ERROR "has no member 'y'"
    return tint * bias * fine.get() * fine.twice() * statements(1);
}

void unclosed()
{
    if (true) {
}

void next() {}                                  // ERROR "cannot be defined inside another"
void last() {}
