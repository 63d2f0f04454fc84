#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_debug_printf : enable
// flags: -DSCALE=3 -DEMPTY
#include "sum.h"
#include "sum.h"

#define DECLARE(type, name) type name##Value = type(SCALE) EMPTY
#define SHOW(x) debugPrintfEXT(#x)

layout(location = 0) out vec4 color;

void main() {
    DECLARE(vec4, first);
#if defined(VULKAN) && VULKAN >= 100 && GL_EXT_debug_printf && !defined GL_ES
    color = SUM(firstValue, SUM(__LINE__,
                                __VERSION__));
#else
#error not for Vulkan
#endif
    SHOW(c  *  (a,b));
}
