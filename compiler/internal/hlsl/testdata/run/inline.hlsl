#include "check.hlsli"

[[vk::ext_instruction(/* OpIAdd */ 128)]] int add(int a, int b);
[[vk::ext_instruction(/* FMax */ 40, "GLSL.std.450")]] float larger(float a, float b);
[[vk::ext_instruction(/* OpFMod */ 141)]] float modulo(float a, float b);
template <typename T> [[vk::ext_instruction(/* OpCompositeExtract */ 81)]] T part(vector<T, 3> v, [[vk::ext_literal]] uint i);
[[vk::ext_instruction(/* OpStore */ 62)]] void store([[vk::ext_reference]] float to, float value);
[[vk::ext_capability(/* GroupNonUniform */ 61)]] [[vk::ext_instruction(/* OpGroupNonUniformElect */ 333)]] bool elect(uint scope);
[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 groups;

typedef vk::SpirvOpaqueType</* OpTypeArray */ 28, int, vk::integral_constant<uint, 2> > Two;
[[vk::ext_instruction(/* OpCompositeConstruct */ 80)]] Two two(int a, int b);
[[vk::ext_instruction(81)]] int of(Two t, [[vk::ext_literal]] uint i);

[numthreads(1, 1, 1)]
void main()
{
    CHECK(add(2, 3) == 5 && larger(zero, -1) == 0 && part(float3(4, 5, 6 + zero), 2) == 6);
    CHECK(modulo(zero - 1.0, 4) == 3 && (zero - 1.0) % 4 == -1);
    float x = 1;
    store(x, 2);
    CHECK(x == 2 && elect(vk::SubgroupScope));
    CHECK(groups == 1);
    Two t = two(7, 8 + zero);
    CHECK(of(t, 1) == 8);
}
