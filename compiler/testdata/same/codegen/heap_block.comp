#version 460
// flags: --target-env vulkan1.2
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require
layout(push_constant) uniform Job { uint start; } job;
layout(buffer_type, std430) buffer Particles { vec4 at; };
struct Emitter { vec3 origin; Particles particles; };
layout(heap_offset = 64) resourceheap Scene {
    float time;
    texture2D noise[2];
    Emitter emitters[];
} scene;
layout(heap_offset = job.start) samplerheap Filters { sampler all[4]; } filters;
layout(heap_offset = 0) resourceheap Addresses { layout(buffer_reference, std430) buffer { float gain; } tuning; } addresses;
void main() {
    vec4 wind = textureLod(sampler2D(scene.noise[1], filters.all[2]), vec2(scene.time), 0.0);
    scene.emitters[1].particles.at = wind * addresses.tuning.gain;
}
