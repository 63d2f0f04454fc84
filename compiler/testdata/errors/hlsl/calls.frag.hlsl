Texture2D tex;
SamplerState plain;
SamplerComparisonState shadow;
StructuredBuffer<float> list;
ByteAddressBuffer bytes;
struct S { float a; float get() { return a; } };

void pick(int a, float b) {}
void pick(float a, int b) {}
void fill(out float x) { x = 1; }
void fill(out float x) { x = 2; }                      // ERROR "'fill\\(float\\)' is already defined"
int fill(out float x);                                 // ERROR "declared with another result"
void late(int a = 1, int b) {}                         // ERROR "needs a default value"
void moving(float a = list[0]) {}                      // ERROR "a default argument must be a constant"

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    S s;
    pick(1, 1);                                        // ERROR "more than one 'pick' suits \\(int, int\\)"
    pick(s, 1);                                        // ERROR "no 'pick' takes \\(S, int\\)\nthere is pick\\(int, float\\)"
    fill(1);                                           // ERROR "cannot write to a constant"
    satruate(uv);                                      // ERROR "did you mean 'saturate'"
    S::get();                                          // ERROR "needs an object"
    s.set();                                           // ERROR "S has no method 'set'"
    cross(uv, uv);                                     // ERROR "no 'cross' takes \\(float2, float2\\)"
    determinant(uv);                                   // ERROR "no 'determinant' takes"
    tex2D(plain, uv);                                  // ERROR "'tex2D' is not supported: use a texture object"
    tex.Sample(uv);                                    // ERROR "Texture2D<float4> has no method 'Sample' that takes \\(float2\\)"
    tex.Load(uv);                                      // ERROR "has no method 'Load'"
    tex.SampleCmp(plain, uv, 1);                       // ERROR "needs a SamplerComparisonState"
    tex.GatherCmpBlue(shadow, uv, 1);                  // ERROR "only compares the red channel"
    list[0] = 1;                                       // ERROR "the read-only buffer 'list'"
    list.Append(1);                                    // ERROR "has no method 'Append'"
    bytes.Store(0, 1);                                 // ERROR "the read-only buffer 'bytes'"
    bytes.Load<Texture2D>(0);                          // ERROR "cannot load or store Texture2D"
    return 0;
}
