#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_EXT_nonuniform_qualifier : require

uniform sampler2D textures[];
layout(r32ui) uniform uimage2D counts[];
buffer Bins { uvec4 bins[]; };
in vec4 color;
in Block { vec2 uv[2]; } block;
flat in int index;
out vec4 result;

void main() {
    // Out arguments that are swizzles, components and elements.
    vec4 parts;
    ivec3 exponents;
    uvec2 words[2];
    result.xy = modf(color.zw, parts.wy);
    result.z = frexp(color.x, exponents[index]);
    umulExtended(uvec2(index), uvec2(3), words[1].yx, words[index]);
    sparseTextureARB(textures[0], color.xy, parts);

    // Interpolants that are parts of inputs.
    result.xy += interpolateAtCentroid(color.zx) + interpolateAtOffset(block.uv[index], color.xy);
    result.w = interpolateAtSample(color.y, index);

    // One variable as several operands, and resources that differ between invocations.
    vec2 uv = color.xy;
    result += textureGrad(textures[nonuniformEXT(index)], uv, uv, uv);
    result += texelFetch(textures[nonuniformEXT(index)], textureSize(textures[nonuniformEXT(index)], 0), 0);
    result += textureGatherOffset(textures[0], uv, exponents.xy, 3);
    imageAtomicAdd(counts[nonuniformEXT(index)], exponents.xy, atomicMax(bins[index].y, 2));

    // Results that must not be contracted.
    precise float exact = dot(color, result) + dot(color.x, result.y) + fma(color.x, color.y, color.z) + length(color);
    exact += mod(color.x, color.y) * mix(abs(color.z), color.w, exact);

    // Arguments that convert.
    result = clamp(pow(result, vec4(2)), 0, index);
}
