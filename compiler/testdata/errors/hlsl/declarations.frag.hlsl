#pragma pack_matrix(diagonal)                          // WARNING "takes row_major or column_major"
struct Pair { float2 at; int weight; };

in float entering;                                     // ERROR "only a parameter can be 'in' or 'out'"
float given = 1;                                       // WARNING "initializer of the uniform 'given' is ignored"
static float open[];                                   // ERROR "needs a length or an initializer"
static float none[0];                                  // ERROR "positive constant integer"
static float inner[2][];                               // ERROR "only the first dimension"
static Pair many = { 1, 2, 3, 4 };                     // ERROR "Pair has 3 scalars, but its initializer has 4"
static void nothing;                                   // ERROR "cannot be void"
groupshared float started = 1;                         // ERROR "cannot have an initializer"
[[vk::constant_id(1)]] const float2 wide = 1;          // ERROR "must be a global const scalar"
[[vk::constant_id(2)]] const int one = 1;
[[vk::constant_id(2)]] const int two = 2;              // ERROR "constant_id 2 is already in use"
[[vk::bindng(1)]] Texture2D misspelled;                // ERROR "not supported\n.*did you mean 'vk::binding'"
[[vk::binding(given)]] Texture2D variable;             // ERROR "must be a constant integer"
[[vk::push_constant]] float alone;                     // ERROR "push constants must be one struct"
[[vk::image_format("rgb8")]] RWTexture2D<float4> odd;  // ERROR "'rgb8' is not an image format"
[[vk::image_format("r8")]] RWTexture2D<uint> mixed;    // ERROR "the format r8 does not suit RWTexture2D<uint>"
Texture2D numbered : register(tx);                     // ERROR "must be followed by a number"
[fastest] void hinted() {}                             // WARNING "the attribute 'fastest' is ignored"

cbuffer Block {
    float a : packoffset(c0.q);                        // ERROR "x, y, z or w"
    float2 b : packoffset(c1.w);                       // WARNING "a float2 cannot start at offset 28"
    float rest[];                                      // ERROR "the array 'rest' needs a length"
    float given;                                       // ERROR "'given' is already declared"
};

Texture2D<double> deep;                                // ERROR "a texel is up to four float, int or uint components"
