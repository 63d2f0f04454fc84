#version 450
uniform sampler2D flat_;
uniform texture2D bare;
uniform sampler2DArrayShadow layers;
layout(rgba8ui) uniform uimage2D bytes;
layout(r32f) uniform image2D floats;
flat in ivec2 moving;
in vec4 at;

void main() {
    textureOffset(flat_, at.xy, moving); // ERROR "offset of 'textureOffset' must be a constant"
    textureLodOffset(flat_, at.xy, 0.0, ivec2(0, 8)); // ERROR "8 is not between -8 and 7"
    texelFetchOffset(flat_, moving, 99, ivec2(-8, 7));
    textureGatherOffset(flat_, at.xy, moving);
    textureGather(flat_, at.xy, 4); // ERROR "must be 0, 1, 2 or 3, not 4"
    textureGather(flat_, at.xy, moving.x); // ERROR "component of 'textureGather' must be a constant"
    textureGather(flat_, at.xy, 0, 0.5); // ERROR "GL_AMD_texture_gather_bias_lod"
    textureGatherOffsets(flat_, at.xy, ivec2[](moving, moving, moving, moving)); // ERROR "must be a constant"
    textureSize(bare, 0); // ERROR "GL_EXT_samplerless_texture_functions"
    textureLod(layers, at, 1.0); // ERROR "GL_EXT_texture_shadow_lod"
    textureClampARB(flat_, at.xy, 1.0); // ERROR "GL_ARB_sparse_texture_clamp"
    imageAtomicOr(bytes, moving, 1u); // ERROR "format r32ui"
    imageAtomicAdd(floats, moving, 1.0); // ERROR "GL_EXT_shader_atomic_float"
    vec4 copy = at;
    interpolateAtCentroid(copy); // ERROR "must be an input"
    EmitVertex(); // ERROR "geometry stage"
}
