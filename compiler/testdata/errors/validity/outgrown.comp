#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { vec4 grown[]; layout(offset = 16) int last; int16_t narrow; }; // ERROR "at offset 16 overlaps"
void main() {
    last = int(grown[2].x);
    narrow = findMSB(narrow); // ERROR "highest bit only of 32-bit integers"
}
