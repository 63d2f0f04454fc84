#version 450
// SPIR-V reads an index as signed, so a narrow unsigned one is widened.
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer B { uint8_t a; int16_t b; uint16_t c; float f[]; };
shared float s[256];
void main() {
    vec4 v = vec4(1);
    f[0] = s[a] + s[b] + f[c] + s[a & 0xf] + s[a >> 4] + v[a];
}
