#define MAX_LIGHTS 4

struct Light { vec3 position; float radius; vec4 color; };

// Where the scene is seen from.
layout(set = 0, binding = 0) uniform Camera {
    mat4 view_proj;
    mat3 basis;
    vec3 eye;
    bool fog;
    float weights[3];
    Light lights[MAX_LIGHTS];
} camera;
