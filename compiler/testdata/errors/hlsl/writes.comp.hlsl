// flags: -V -D -e main --amb
// What would write where it must not, or lose bits in silence.
StructuredBuffer<uint> list;
RWStructuredBuffer<uint64_t> wide;
[[vk::image_format("r11g11b10f")]] RWTexture2D<float3> packed;
[[vk::image_format("r11f_g11f_b10f")]] RWTexture2D<float3> spelledOut;
float4 loose : register(b2);                          // WARNING "the binding of 'loose' is ignored"

void give(out float x = 1) { x = 2; }                 // ERROR "cannot have a default value"

struct Vertex { float4 at : SV_Position; };
void emit(PointStream<Vertex> points) {}

[numthreads(1, 1, 1)]
void main()
{
    InterlockedAdd(list[0], 1);                       // ERROR "cannot write to the read-only buffer 'list'"
    wide[0] = countbits((uint16_t)wide[1]);
    emit(1);                                          // ERROR "no 'emit' takes"
    float lone[1] = { 1 };
    float2 pair = (float2)lone;                       // ERROR "cannot cast float.1. to float2"
    float2x2 m = 0;
    m._11_11 = float2(1, 2);                          // ERROR "cannot write to"
    float huge[2147483648u];                          // ERROR "the limit is 2147483647 elements"
}
