#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
// Implicit conversions in operators, assignments, arguments and results.
layout(binding = 0) buffer Data {
    int8_t i8; uint8_t u8; int16_t i16; uint16_t u16; int i; uint u; int64_t i64; uint64_t u64;
    float16_t h; float f; double d;
};

double widen(float x) { return x; }
int pick(int x) { return 1; }
int pick(int64_t x) { return 2; }
int pick(double x) { return 3; }
float both(out int narrow, in double wide) { narrow = 1; return float(wide); }

void main() {
    u8 = i8 + u8;
    i16 = u8 * i16;
    u16 = i16 - u16;
    u = i / u + u16;
    i64 = u + i64;
    u64 = i64 | u64 << i8;
    h = h * i8 + u16;
    f = h + f + i;
    d = d * u64.x.x > 0 ? h : d;
    d += widen(i16) + pick(i8) + pick(h) + both(d, i);
    f = (i > 0 ? i : f) + float(i64) + float(bool(h)) + uint8_t(d);
}
