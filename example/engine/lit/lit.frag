#version 450
#extension GL_GOOGLE_include_directive : require
#include "materials.glsl"
#include "frame.glsl"
#include "sky.glsl"

layout(location = 0) in vec3 at;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 texel;
layout(location = 3) flat in uint material;
layout(location = 0) out vec4 color;

float sunlit(vec3 normal) {
    vec3 p = (view.world_to_shadow * vec4(at + 0.06 * normal, 1)).xyz;
    p.xy = p.xy * 0.5 + 0.5;
    if (p != clamp(p, 0.0, 1.0)) return 1.0;
    vec2 step = 1.0 / vec2(textureSize(shadows, 0));
    float sum = 0.0;
    for (int i = 0; i < 9; i++) sum += textureLod(shadows, vec3(p.xy + vec2(i % 3 - 1, i / 3 - 1) * step, p.z - 0.0004), 0.0);
    return sum / 9.0;
}

// Lambert's diffuse term, and a normalized Blinn-Phong highlight.
vec3 reflected(vec3 diffuse, vec3 specular, float roughness, vec3 normal, vec3 to_eye, vec3 to_light) {
    float power = 2.0 / pow(roughness, 4.0);
    float highlight = (power + 8.0) / 8.0 * pow(max(dot(normal, normalize(to_eye + to_light)), 0.0), power);
    return (diffuse + specular * highlight) * max(dot(normal, to_light), 0.0);
}

void main() {
    Material m = materials[material];
    vec3 albedo = m.color * texture(maps[nonuniformEXT(m.map)], texel).rgb;
    vec3 diffuse = albedo * (1.0 - m.metal), specular = mix(vec3(0.04), albedo, m.metal);
    vec3 normal = normalize(facing), to_eye = normalize(view.eye - at), mirrored = reflect(-to_eye, normal);

    vec3 fresnel = specular + (1.0 - specular) * pow(1.0 - max(dot(normal, to_eye), 0.0), 5.0) * 0.5 * (1.0 - m.roughness);
    vec3 sum = m.glow * mix(0.25, 1.0, pow(max(dot(normal, to_eye), 0.0), 3.0));
    sum += diffuse * mix(vec3(0.11, 0.07, 0.06), vec3(0.12, 0.15, 0.27), normal.y * 0.5 + 0.5);
    sum += fresnel * mix(vec3(0.22, 0.12, 0.07), sky(mirrored), smoothstep(-0.1, 0.05, mirrored.y));
    sum += view.sun_color * sunlit(normal) * reflected(diffuse, specular, m.roughness, normal, to_eye, view.to_sun);
    for (int i = 0; i < LAMPS; i++) {
        vec3 to_lamp = view.lamps[i].position - at;
        sum += view.lamps[i].color / (0.3 + dot(to_lamp, to_lamp)) * reflected(diffuse, specular, m.roughness, normal, to_eye, normalize(to_lamp));
    }
#ifdef FOG
    float depth = distance(view.eye, at);
    sum = mix(sky(-to_eye), sum, exp(-pow(depth / 85.0, 2.0)));
    for (int i = 0; i < LAMPS; i++) {
        vec3 to_lamp = view.lamps[i].position - view.eye;
        vec3 miss = to_lamp + to_eye * clamp(dot(to_lamp, -to_eye), 0.0, depth);
        sum += 0.012 * view.lamps[i].color / (0.02 + dot(miss, miss));
    }
#endif
    color = vec4(sum, 1);
}
