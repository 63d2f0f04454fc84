// Where a vertex is, for the shadow pass and the lit pass alike.

layout(location = 0) in vec3 position;
#ifdef SKINNED
layout(location = 3) in uvec2 bones;
layout(location = 4) in vec2 weights;
#endif

mat4 placement(Object object) {
#ifdef SKINNED
    uvec2 joint = object.first_joint + bones;
    return object.to_world * (joints[joint.x] * weights.x + joints[joint.y] * weights.y);
#else
    return object.to_world;
#endif
}
