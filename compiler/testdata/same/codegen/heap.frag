#version 460
// flags: --target-env vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap) uniform texture2D pictures[];
layout(descriptor_heap) uniform sampler filters[];
layout(descriptor_heap, descriptor_stride = 64) readonly buffer Material { vec4 tint; uint picture; } materials[];
layout(descriptor_heap, rgba8) writeonly uniform image2D targets[];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(pictures[materials[nonuniformEXT(which)].picture], filters[1]), vec2(0.5)) * materials[2].tint;
    imageStore(targets[3], ivec2(0), color);
}
