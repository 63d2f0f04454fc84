#version 450
const vec3 a = vec3(0.25, -1.5, 2.5), b = vec3(0.75, 0.5, -3.0);
const ivec2 i = ivec2(-7, 4);

void main() {
    radians(a); degrees(a); sin(a); cos(a); tan(a); asin(a); acos(a); atan(a); atan(a, b);
    sinh(a); cosh(a); tanh(a); asinh(a); acosh(a); atanh(a);
    pow(a, b); exp(a); log(a); exp2(a); log2(a); sqrt(a); inversesqrt(a);
    abs(a); abs(i); sign(a); sign(i); floor(a); trunc(a); round(a); roundEven(a); ceil(a); fract(a);
    mod(a, b); mod(a, 0.0); min(a, b); max(a, 1.0); min(i, 0); max(uvec2(i), 9u); clamp(a, 0.0, 1.0); clamp(i, -1, 1);
    mix(a, b, 0.25); mix(a, b, b); mix(a, b, bvec3(true, false, true)); step(0.25, a); smoothstep(0.0, 1.0, a);
    isnan(sqrt(a)); isinf(a / 0.0); dFdx(a); fwidth(a);
    floatBitsToInt(a); floatBitsToUint(a); intBitsToFloat(1065353216); uintBitsToFloat(uvec2(1u, 0x7f800000u));
    length(a); distance(a, b); dot(a, b); cross(a, b); normalize(a); normalize(vec2(0));
    faceforward(a, b, a); faceforward(a, b, b); reflect(a, b); refract(a, b, 0.5); refract(vec2(1, 0), vec2(0, 1), 2.0);
    outerProduct(a, b.xy); matrixCompMult(mat2(1, 2, 3, 4), mat2(5));
    lessThan(a, b); greaterThanEqual(i, i.yx); equal(bvec2(i), bvec2(true, false)); notEqual(a, a.xzy);
    any(bvec2(false, true)); all(bvec2(false, true)); not(bvec2(false, true));

    // These stay calls.
    mix(i, i.yx, bvec2(true, false)); fma(a, b, a); transpose(mat2(1)); determinant(mat2(1));
    packHalf2x16(a.xy); bitCount(i); ldexp(a, ivec3(1));
}
