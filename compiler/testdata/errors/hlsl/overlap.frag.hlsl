// flags: -V -D -e main --aml --amb
cbuffer Tight { float3x2 m : packoffset(c0); float after : packoffset(c2); float2 list[2] : packoffset(c3); float tail : packoffset(c4.z); };
cbuffer Clash { row_major float3x2 n : packoffset(c0); float within : packoffset(c2); };

float4 main() : SV_Target { return after + within; } // ERROR "'Clash' has members that overlap"
