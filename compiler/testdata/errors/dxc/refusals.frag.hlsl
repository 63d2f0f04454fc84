// flags: -V -D -e main -HV 2021
enum class Mode { Off, On };
enum Color { Red };
struct S {
    float a;
    float b : 3;        // ERROR "a bit-field must be an integer"
    uint c : 33;        // ERROR "1 to 32 bits"
    uint d : 3;
    float a;            // ERROR "already has a member 'a'"
    void operator=(S s) {}   // ERROR "'=' cannot be overloaded"
    void set() const { d = 1; } // ERROR "the object of a const method"
};
S operator+(S a, S b) { return a; } // ERROR "must be a member of its struct"
Texture2D t : register(u0);         // ERROR "needs a register of class t"
layout(binding = 1) Texture2D u;    // ERROR "is GLSL's"
RWStructuredBuffer<S> list;
void either(int x) {}
void either(uint x) {}

float4 main(float4 v : V) : SV_Target
{
    v && v;                    // ERROR "use and\\(\\)"
    v ? 1 : 2;                 // ERROR "use select\\(\\)"
    float3 few = { 1, 2 };     // ERROR "3 scalars, but its initializer has 2"
    float3(1);                 // ERROR "3 components, but its constructor has 1"
    float3(v.xy, v.zw);        // ERROR "3 components, but its constructor has 4"
    int i = Mode::On;          // ERROR "cannot convert Mode to int without a cast"
    Color c = 0;               // ERROR "cannot convert int to Color without a cast"
    list[0] == list[1];        // ERROR "'==' does not apply to S and S"
    uint16_t narrow;           // ERROR "needs -enable-16bit-types"
    either(v.x);               // ERROR "more than one 'either'"
    InterlockedAdd(list[0].d, 1); // ERROR "not on a bool or a bit-field"
    asuint(1.0l);              // ERROR "no 'asuint' takes"
    sizeof(t);                 // ERROR "has no size"
    SamplerState s = ResourceDescriptorHeap[0]; // ERROR "cannot convert an element of ResourceDescriptorHeap to SamplerState"
    list = list;               // ERROR "the buffer 'list' itself"
    return v;
}
