#version 450
#extension GL_GOOGLE_include_directive : require
#define VISIBLE_ACCESS
#include "frame.glsl"

#define MAX_MESHES 8

layout(local_size_x = 64) in;

struct Command {
    uint index_count;
    uint instance_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;
};

layout(set = 1, binding = 0) buffer Draws {
    uint culled;
    Command commands[MAX_MESHES];
} draws;

bool in_view(vec4 sphere) {
    mat4 rows = transpose(view.world_to_clip);
    vec4 planes[] = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2]};
    for (int i = 0; i < planes.length(); i++) {
        if (dot(planes[i], vec4(sphere.xyz, 1)) < -sphere.w * length(planes[i].xyz)) return false;
    }
    return true;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= objects.length()) return;
    if (!in_view(objects[index].bounds)) {
        atomicAdd(draws.culled, 1);
        return;
    }
    uint mesh = objects[index].mesh;
    visible[mesh * MAX_OBJECTS + atomicAdd(draws.commands[mesh].instance_count, 1)] = index;
}
