#version 460
#define PI 3.14159265359
#define MAX_LIGHTS 16
#define SATURATE(x) clamp(x, 0.0, 1.0)
#define SQUARE(x) ((x) * (x))

struct Light {
    vec4 position; // w is the range
    vec4 color;    // w is the intensity
    vec3 direction;
    int kind;
};

struct Surface {
    vec3 albedo;
    vec3 normal;
    vec3 emission;
    float roughness;
    float metallic;
    float occlusion;
};

layout(set = 0, binding = 0) uniform Scene {
    mat4 view;
    mat4 shadowFromWorld[4];
    vec4 cascadeEnds;
    vec3 eye;
    float time;
    Light lights[MAX_LIGHTS];
    int lightCount;
} scene;

layout(set = 0, binding = 1) uniform sampler2DArrayShadow shadowMaps;
layout(set = 0, binding = 2) uniform samplerCube environment;
layout(set = 0, binding = 3) uniform sampler2DArray maps;

layout(push_constant) uniform Draw {
    uint material;
    float exposure;
} draw;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec4 worldTangent;
layout(location = 3) in vec2 texCoord;
layout(location = 0) out vec4 fragColor;

vec3 toneMap(vec3 c) {
    c *= draw.exposure;
    c = SATURATE(c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14));
    return pow(c, vec3(1.0 / 2.2));
}
