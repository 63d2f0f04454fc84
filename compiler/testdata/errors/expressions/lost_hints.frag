#version 460
// flags: -V --target-env vulkan1.2
#extension GL_EXT_control_flow_attributes2 : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_rotate : require
layout(binding = 0) uniform sampler2D maps[];
layout(constant_id = 0) const uint CLUSTER = 4;
layout(location = 0) flat in int i;
layout(location = 0) out vec4 color;

vec4 plain(sampler2D map, int level) { return textureLod(map, vec2(0), level); }
vec4 marked(nonuniformEXT sampler2D map) { return texture(map, vec2(0)); }

void main() {
    color = plain(maps[0], nonuniformEXT(i)) + marked(maps[nonuniformEXT(i)]) + texture(maps[nonuniformEXT(i)], vec2(0));
    color = plain(maps[nonuniformEXT(i)], 0); // WARNING "argument 1 of 'plain' is nonuniform"
    [[dont_unroll, peel_count(2)]] while (color.x > 0) color.x--; // WARNING "contradict dont_unroll"
    color = subgroupClusteredRotate(color, i, CLUSTER) + subgroupClusteredRotate(color, i, 2);
    color = subgroupClusteredRotate(color, 1, i); // ERROR "the cluster size of 'subgroupClusteredRotate' must be a constant"
}
