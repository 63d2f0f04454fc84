#version 450
// flags: --target-env vulkan1.3
#extension GL_GOOGLE_include_directive : require
#include "parts/specialization.h"
