#version 450
// flags: --target-env vulkan1.1
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
struct S { uint a; vec2 b; };
layout(binding = 0) coherent buffer A { uint x; S s; vec4 v; } a;
layout(binding = 1) buffer B { devicecoherent uint x; workgroupcoherent S s; subgroupcoherent uint y; nonprivate uint z; volatile uint w; queuefamilycoherent uint q; } b;
shared uint counter;

void main() {
    uint local = a.x + b.x + b.y + b.z + b.w + b.q + counter;
    a.x = local; b.x += local; b.z = local; b.w = local; counter = local;
    a.x += 1;
    S s = b.s;
    a.s = s;
    a.v.xz = s.b;
}
