#version 450
#extension GL_EXT_shader_16bit_storage : require
struct Packed { f16vec2 halves; };
layout(binding = 0) buffer Data { float16_t h; i16vec2 s; Packed a, b; };

void main() {
    h = float16_t(float(h) * 2);
    h = h + h; // ERROR "float16_t in \+ needs #extension"
    s = s.yx; // ERROR "int16_t in a swizzle needs"
    a = b; // ERROR "copy of a struct or array needs"
    h = abs(h); // ERROR "built-in function needs"
}
