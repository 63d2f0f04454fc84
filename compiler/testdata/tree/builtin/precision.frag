#version 320 es
precision mediump float;
uniform lowp sampler2D albedo;
uniform highp usampler2D ids;
layout(rgba8) uniform readonly mediump image2D picture;
in highp vec2 uv;
in lowp vec4 tint;
out vec4 color;

void main() {
    lowp int few = 3;
    highp int exponent;
    color = texture(albedo, uv) * mix(tint, tint.wzyx, uv.x) + imageLoad(picture, textureSize(ids, few));
    color.x += frexp(tint.x, exponent) + float(bitCount(exponent)) + float(bitfieldExtract(few, exponent, 2));
    color.zw += unpackHalf2x16(texelFetch(ids, ivec2(few), 0).x) + interpolateAtOffset(uv, tint.xy).yx;
    const highp mat2 fine = mat2(2.0);
    const lowp mat2 coarse = mat2(3.0);
    color.xy = matrixCompMult(fine, coarse) * tint.xy;
    color.zw = matrixCompMult(coarse, fine) * tint.xy;
    if (any(lessThan(tint.xy, uv))) color = max(tint, 0.5);
}
