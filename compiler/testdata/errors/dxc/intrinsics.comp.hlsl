// flags: -V -D -e main -HV 2021 --hlsl-enable-16bit-types --target-env vulkan1.1
Texture2D map;
SamplerState state;
RWStructuredBuffer<float> o;
groupshared uint word;

void wide(RWByteAddressBuffer bytes) { bytes.InterlockedAdd64(0, 1); } // ERROR "the name of a global buffer"

[numthreads(1, 1, 1)]
void main()
{
    float f = o[0];
    uint old;
    map.SampleLevel(state, 0, 0, int2(-8, 7)) + map.Gather(state, 0, int2(20, 0));
    map.SampleLevel(state, 0, 0, int2(8, 0)); // ERROR "from -8 to 7"
    map.Load(0, int2(0, -9));                 // ERROR "from -8 to 7"
    fma(1, 2.5, 3) + fma((double)f, f, 1) + asuint16(1.0);
    fma(f, f, 1);                             // ERROR "no 'fma' takes"
    asuint16(f);                              // ERROR "no 'asuint16' takes"
    WaveActiveBitAnd(f);                      // ERROR "no 'WaveActiveBitAnd' takes"
    WaveMultiPrefixBitOr(f, 1);               // ERROR "no 'WaveMultiPrefixBitOr' takes"
    InterlockedCompareExchange(word, 1, 2);   // ERROR "no 'InterlockedCompareExchange' takes"
    InterlockedCompareStore(word, 1, 2, old); // ERROR "no 'InterlockedCompareStore' takes"
    Barrier(word, GROUP_SYNC);                // ERROR "must be a constant"
    mix(f, 1, 0.5);                           // ERROR "name for 'lerp'"
}
