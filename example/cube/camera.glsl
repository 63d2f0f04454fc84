// Where the scene is seen from.
layout(set = 0, binding = 0) uniform Camera {
    mat4 view_proj;
    vec3 eye; // in world space
} camera;
