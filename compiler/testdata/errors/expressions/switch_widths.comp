#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : enable
void main() {
    switch (int16_t(1)) { case 65537: break; } // ERROR "an int or a uint, not on int16_t"
    switch (1) {
    case 2s: break;
    case 0x100000001l: break; // ERROR "at most 32 bits"
    }
}
