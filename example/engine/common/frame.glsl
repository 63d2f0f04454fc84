// The set that every pass of a frame sees.

#define MAX_LAMPS 8
#define MAX_OBJECTS 512

struct Lamp {
    vec3 position;
    vec3 color;
};

struct Object {
    mat4 to_world;
    vec4 bounds; // the center and the radius of a sphere around it
    uint mesh;
    uint material;
    uint first_joint;
};

// shadergen:set Frame
layout(set = 0, binding = 0) uniform View {
    mat4 world_to_clip;
    mat4 clip_to_world;
    mat4 world_to_shadow;
    vec3 eye;
    float exposure;
    vec3 to_sun;
    vec3 sun_color;
    Lamp lamps[MAX_LAMPS];
} view;

layout(set = 0, binding = 1) uniform sampler2DShadow shadows;
layout(set = 0, binding = 2) readonly buffer Objects { Object objects[]; };
layout(set = 0, binding = 3) readonly buffer Joints { mat4 joints[]; };

#ifndef VISIBLE_ACCESS
#define VISIBLE_ACCESS readonly
#endif
// The objects that culling has kept, in a run of MAX_OBJECTS for each mesh.
layout(set = 0, binding = 4) VISIBLE_ACCESS buffer Visible { uint visible[]; };
