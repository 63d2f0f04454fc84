struct S { float a; };
Texture2D tex;
float4 tint;
static const float half_ = 0.5;

float4 main(float4 color : COLOR, const int fixed : FIXED) : SV_Target
{
    S s;
    float3 three = color.xy;          // ERROR "cannot convert float2 to float3"
    float2x2 m = float3(1, 2, 3);     // ERROR "cannot convert float3 to float2x2"
    float a = colour;                 // ERROR "'colour' is not declared\n.*did you mean 'color'"
    a = colour + 1;
    a = s.b;                          // ERROR "S has no member 'b'"
    a = vk::BufferPointer<S>(16).a;   // ERROR "has no member 'a'; Get\\(\\) gives what it points to"
    a = color.xyzwx;                  // ERROR "not a swizzle of float4"
    a = color.xg;                     // ERROR "not a swizzle of float4"
    a = m._31;                        // ERROR "not a swizzle of float2x2"
    a = color[4];                     // ERROR "index 4 is out of range for float4"
    a = a[0];                         // ERROR "float cannot be indexed"
    a = color[s];                     // ERROR "an index must be an integer, not S"
    a = s + 1;                        // ERROR "'\\+' does not apply to S and int"
    a = a << 1;                       // ERROR "'<<' does not apply to float and int"
    a = ~a;                           // ERROR "'~' does not apply to float"
    a = m * three;                    // ERROR "'\\*' does not apply to float2x2 and float3"
    a = a ? s : 1;                    // ERROR "cannot choose between S and int"
    a = (float4)color.xy;             // ERROR "cannot cast float2 to float4"
    a = (float)tex;                   // ERROR "cannot cast Texture2D<float4> to float"
    a = float3(1, 2);                 // ERROR "float3 has 3 components, but its constructor has 2"
    a = float2(1, 2, 3);              // ERROR "float2 has 2 components, but its constructor has 3"
    tint = 1;                         // ERROR "the uniform 'tint'; a global that the shader changes must be static"
    half_ = 1;                        // ERROR "cannot write to a constant"
    fixed++;                          // ERROR "cannot write to the constant 'fixed'"
    color.xx = 1;                     // ERROR "a swizzle that repeats a component"
    a + 1 = 2;                        // ERROR "the value of an expression"
    tex[int2(0, 0)] = 1;              // ERROR "a read-only texture"
    return main;                      // ERROR "'main' is a function"
}
