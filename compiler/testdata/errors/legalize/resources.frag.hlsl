// flags: -V -D -e main --aml --amb
Texture2D day, night;
SamplerState how;

float4 main(float2 uv : UV, nointerpolation int n : N) : SV_Target {
    Texture2D chosen = day;
    if (n > 0) chosen = night;
    float4 sum = chosen.Sample(how, uv); // ERROR "which resource this is must be known"

    Texture2D both[2];
    both[0] = day;
    both[1] = night;
    sum += both[n].Sample(how, uv); // ERROR "a local array of resources needs an index"

    Texture2D never;
    sum += never.Sample(how, uv); // ERROR "used before it is assigned"
    return sum;
}
