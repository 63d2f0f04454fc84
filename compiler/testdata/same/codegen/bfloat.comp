#version 460
// flags: --target-env vulkan1.2
#extension GL_EXT_bfloat16 : require
layout(binding = 0) buffer B { bfloat16_t a; float f; };
void main() { f = float(a); }
