#version 450
// flags: --target-env vulkan1.2
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
shared Words { uint words[4]; };
shared Bytes { uint8_t bytes[8]; float16_t halves[4]; };
void main() { words[1] = uint(bytes[2]); }
