#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer B {
    float f; vec3 v; mat3 m; mat2x3 r; mat4 big; int i; ivec3 iv; uint u; uvec2 uv; double d; dmat2 dm; int64_t l; uint64_t ul;
};

void arithmetic() {
    v = f * v + v * f - f / v + -v / f;
    v = m * v + v * m;
    m = m * m + f * m - m / f + f / m + (f - m) + -m + matrixCompMult(m, m);
    m /= m; m *= f; m *= m; v *= m; m++; --dm;
    iv = (iv % i + i / iv * 3 >> u << iv & ~iv | i) ^ iv;
    uv %= u; uv >>= i; u = u / 3u + u--;
    l <<= 2; ul++;
}

float exact(float a, float b) {
    precise float sum = a * b + b;
    return sum;
}

void comparisons() {
    bvec3 each = lessThan(v, v.zyx);
    bool all_ = v == v.yzx && m != m * f || each == not(each) || u <= uv.x || i >= iv.y || d != 0.5;
    i = int(all_) + int(any(notEqual(each, equal(iv, iv.zzz))));
}

void conversions() {
    int8_t a = int8_t(u); uint8_t b = uint8_t(l); i16vec2 c = i16vec2(uv); uint16_t e = uint16_t(a);
    float16_t h = float16_t(d) + 0.1hf + 65519.0hf + 1e-7hf + 70000.0hf - 1e-9hf + 1.0009hf + 3e-5hf;
    ul = uint64_t(i) + uint64_t(bool(h)) + uint64_t(f); l = int64_t(b) + int64_t(bvec2(c).y) + int64_t(u);
    v = vec3(bvec3(iv)) + vec3(e); dm = dmat2(m); a += int8_t(-3); e++; b--;
    i = int(bool(ul)) + int(bool(a)) + int(bool(d));
}

void constructors() {
    v = vec3(f) + vec3(uv, f) + vec3(big) + vec3(big[1]) + vec3(v);
    f = float(v) + float(m);
    m = mat3(big) + mat3(r) + mat3(f) + mat3(v, v.zyx, f, uv);
    r = mat2x3(m);
    big = mat4(m);
    const vec3 column = vec3(1, 2, 3);
    dm = dmat2(big[0]);
    m = mat3(column, column, v);
}

void main() { f = exact(1.0, 2.0); arithmetic(); comparisons(); conversions(); constructors(); }
