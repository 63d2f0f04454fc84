#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) uniform U { float16_t h; u8vec4 bytes; } u;
layout(binding = 1) buffer B { i16vec2 s; uint8_t b[]; } b;
layout(push_constant) uniform P { uint16_t s; int8_t b; } p;

void main() {
    gl_Position = vec4(vec2(0), float(u.h), uint(p.s));
    b.b[int(p.b)] = u.bytes.y;
    b.s.y = int16_t(ivec2(b.s).x + 1);
}
