// flags: -V -D -e main -HV 2021
Texture2D t;
SamplerState s;
float4 unreached() { return t.Sample(s, 1); }
float4 main(float a : A, float b : A0) : SV_Position // ERROR "the semantic 'A0' is used twice"
{
    return t.Sample(s, 0); // ERROR "'Sample' cannot be used in the vertex stage"
}
