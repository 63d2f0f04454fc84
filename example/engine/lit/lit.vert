#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "place.glsl"

layout(push_constant) uniform Batch { uint mesh; } batch;

layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out vec3 at;
layout(location = 1) out vec3 facing;
layout(location = 2) out vec2 texel;
layout(location = 3) flat out uint material;

void main() {
    Object object = objects[visible[batch.mesh * MAX_OBJECTS + gl_InstanceIndex]];
    mat4 to_world = placement(object);
    at = (to_world * vec4(position, 1)).xyz;
    facing = mat3(to_world) * normal;
    texel = uv;
    material = object.material;
    gl_Position = view.world_to_clip * vec4(at, 1);
}
