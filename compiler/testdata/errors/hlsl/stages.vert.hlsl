// What a stage cannot do is an error only where the entry point reaches it.
float4 pixel(float4 color : COLOR) : SV_Target { clip(color.a); return ddx(color); }

float helper(float x)
{
    if (x < 0) discard;                                // ERROR "'discard' cannot be used in the vertex stage"
    return fwidth(x);                                  // ERROR "'fwidth' cannot be used in the vertex stage"
}

float4 main(float4 at : POSITION) : SV_Position
{
    return at * helper(at.x) + WaveActiveSum(at);      // ERROR "'WaveActiveSum' needs Vulkan 1.1"
}
