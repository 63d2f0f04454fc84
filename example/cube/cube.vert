#version 450
#extension GL_GOOGLE_include_directive : require
#include "camera.glsl"

// Where the cube stands.
layout(push_constant) uniform Placement {
    mat4 to_world;
    mat3 normal_to_world;
} placement;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv; // shadergen:format R16G16_UNORM

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec2 tile_uv;

void main() {
    vec4 world = placement.to_world * vec4(position, 1.0);
    world_position = world.xyz;
    world_normal = placement.normal_to_world * normal;
    tile_uv = uv;
    gl_Position = camera.view_proj * world;
}
