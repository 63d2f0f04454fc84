#version 460
// flags: --target-env vulkan1.3
#extension GL_EXT_debug_printf : require
#extension GL_EXT_abort : require
layout(local_size_x = 1) in;

void main() {
    uint i = gl_LocalInvocationIndex;
    debugPrintfEXT("start");
    debugPrintfEXT("%u %v2f", i, vec2(i));
    if (i > 9) abortEXT();
    if (i > 5) abortEXT("index %u of %f", i, 5.0);
}
