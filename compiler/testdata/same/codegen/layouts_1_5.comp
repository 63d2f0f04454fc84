#version 450
// flags: --target-env vulkan1.2
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "parts/layouts.h"
