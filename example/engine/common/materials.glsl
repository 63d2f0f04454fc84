// The set of all materials and textures. Objects choose from it by number.

#extension GL_EXT_nonuniform_qualifier : require

struct Material {
    vec3 color;
    float roughness;
    vec3 glow;
    float metal;
    uint map; // an index of maps
};

layout(set = 1, binding = 0) readonly buffer Palette { Material materials[]; }; // shadergen:set Materials

// shadergen:count 1024 shadergen:variable-count shadergen:update-after-bind
layout(set = 1, binding = 1) uniform sampler2D maps[];
