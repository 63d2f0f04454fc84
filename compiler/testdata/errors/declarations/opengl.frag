#version 450
// flags: -G
uniform vec4 tint; // ERROR "the uniform 'tint' needs a layout\(location = N\)"
layout(location = 0) uniform vec4 first[3];
layout(location = 2) uniform vec4 second; // ERROR "location 2 is already in use"
layout(set = 1, binding = 0) uniform sampler2D picture; // ERROR "a descriptor set needs a Vulkan target"
layout(push_constant) uniform Pushed { float a; }; // ERROR "'push_constant' needs a Vulkan target"
layout(binding = 79) uniform sampler2D pictures[2]; // ERROR "below gl_MaxCombinedTextureImageUnits"

layout(binding = 0) uniform atomic_uint counters[2];
layout(binding = 0, offset = 4) uniform atomic_uint overlapping; // ERROR "offset 4 of this binding is already in use"
layout(binding = 0, offset = 18) uniform atomic_uint odd; // ERROR "multiple of 4"
layout(binding = 1) uniform atomic_uint beyond; // ERROR "below gl_MaxAtomicCounterBindings"
uniform atomic_uint unbound; // ERROR "needs a layout\(binding = N\)"
uniform texture2D separate; // ERROR "'texture2D' is not a type"
