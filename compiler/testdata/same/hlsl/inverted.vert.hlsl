// flags: --invert-y
struct Output { float4 at : SV_Position; float fog : FOG; };

Output main(float4 at : POSITION)
{
    Output output = { at, at.z };
    return output;
}
