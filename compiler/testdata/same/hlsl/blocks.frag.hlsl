// Constant buffers of every form, and their packing.
struct Light { float3 direction; float intensity; float2 cone; };
struct Fog { float3 color; float density; float start; };

cbuffer Packed : register(b0) { float first; float3 second; float2 third[2]; float fourth; Fog fog; int last; };
cbuffer Placed : register(b3) { float4 a : packoffset(c1); float b : packoffset(c2.y); float2 c : packoffset(c2.z); }
tbuffer Table : register(t4) { float4 entries[3]; };
ConstantBuffer<Light> sun : register(b5, space1);
[[vk::binding(7, 3)]] ConstantBuffer<Light> lamps[2];
[[vk::push_constant]] cbuffer Push { float time; float2 size; };
[[vk::constant_id(4)]] const int taps = 3;
float loose;
uniform float3 looser;

float4 main(uniform float gain) : SV_Target
{
    float sum = first + second.y + third[1].x + fourth + fog.density + last + b + c.y + time + size.x + loose + looser.z;
    for (int i = 0; i < taps * 2; i++)
        sum += lamps[1].cone.x + sun.direction.z;
    return (a + entries[2]) * sum * gain;
}
