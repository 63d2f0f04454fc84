#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "place.glsl"

void main() {
    gl_Position = view.world_to_shadow * placement(objects[gl_InstanceIndex]) * vec4(position, 1);
}
