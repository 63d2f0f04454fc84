// flags: -V -D -e main -HV 2021 --hlsl-enable-16bit-types
RWStructuredBuffer<float> o;
groupshared uint16_t narrow;

[numthreads(1, 1, 1)]
void main()
{
    InterlockedExchange(o[0], 1, o[1]);
    InterlockedAdd(o[0], 1);   // ERROR "works on an int or a uint, not float"
    InterlockedMax(o[0], 1);   // ERROR "works on an int or a uint, not float"
    InterlockedOr(narrow, 1);  // ERROR "works on an int or a uint, not uint16_t"
}
