// Implicit and explicit conversions of kind and shape.
static bool flag = true;
float4 tint;
int3 counts;

float widen(float3 v) { return v.x + v.z; }

float4 main(float4 uv : TEXCOORD0, nointerpolation uint id : ID) : SV_Target
{
    float f = id;
    int i = uv.x;
    bool b = uv.y;
    float2 narrow = uv;
    float3 spread = i;
    uint3 cast = (uint3)uv;
    float1 one = f;
    double d = f + 1.5l;
    float2x2 square = (float2x2)uv;
    float3x3 larger = f;
    square = (float2x2)larger;
    narrow = narrow + counts;
    narrow += spread;
    spread = b ? narrow.xyx : 2;
    spread = counts > 1 ? spread : f;
    i += flag + b;
    i = i << id >> 1 | (i & 3) ^ ~i;
    b = !f && i || id;
    if (f) f = one;
    while (i) --i;
    return widen(f) + widen(uv) + tint * id + float4(narrow, cast.x, d) + square[1].xyxy + f.xxxx + spread.zyxx;
}
