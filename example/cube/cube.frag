#version 450
#extension GL_GOOGLE_include_directive : require
#include "camera.glsl"

#define LAMP_COUNT 3

// The sharpness of highlights.
layout(constant_id = 0) const float SHININESS = 32.0;

// A light from far away.
struct Lamp {
    vec3 toward; // a unit vector
    vec3 color;
};

layout(set = 0, binding = 1) uniform Lighting {
    Lamp lamps[LAMP_COUNT];
    vec3 ambient;
    bool highlights;
} lighting;

// The color of the surface, and in alpha its gloss.
layout(set = 1, binding = 0) uniform sampler2D tile;

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec2 tile_uv;

layout(location = 0) out vec4 color;

void main() {
    vec4 surface = texture(tile, tile_uv);
    vec3 normal = normalize(world_normal);
    vec3 to_eye = normalize(camera.eye - world_position);

    vec3 sum = surface.rgb * lighting.ambient;
    for (int i = 0; i < LAMP_COUNT; i++) {
        Lamp lamp = lighting.lamps[i];
        vec3 reflected = surface.rgb;
        if (lighting.highlights) {
            vec3 halfway = normalize(lamp.toward + to_eye);
            reflected += surface.a * pow(max(dot(normal, halfway), 0.0), SHININESS);
        }
        sum += reflected * lamp.color * max(dot(normal, lamp.toward), 0.0);
    }
    color = vec4(sum, 1.0);
}
