#version 450
// flags: -V
uniform vec4 tint; // ERROR "Vulkan has no loose uniforms: put 'tint' in a block"
uniform sampler2D picture; // ERROR "needs a layout\(binding = N\), or compile with --amb"
uniform Unbound { float a; }; // ERROR "needs a layout\(binding = N\)"
in vec2 uv; // ERROR "needs a layout\(location = N\) for SPIR-V, or compile with --aml"
layout(binding = 0) uniform atomic_uint counter; // ERROR "Vulkan has no atomic counters"
layout(binding = 1, packed) uniform Packed { float b; }; // ERROR "SPIR-V has no 'packed' layout"
layout(binding = 2) uniform subpassInput earlier; // ERROR "needs a layout\(input_attachment_index = N\)"
layout(binding = 3, input_attachment_index = 0) uniform sampler2D other; // ERROR "is for subpass inputs"
layout(push_constant, binding = 4) uniform Pushed { float c; }; // ERROR "has no set or binding"
layout(push_constant) buffer Stored { float d; }; // ERROR "push_constant is for uniform blocks"
layout(push_constant) uniform Many { float e; } many[2]; // ERROR "cannot be an array"

layout(constant_id = 1) const int count = 2;
layout(constant_id = 1) const int again = 2; // ERROR "constant_id 1 is already in use"
layout(constant_id = 2) const vec2 pair = vec2(1); // ERROR "only a scalar constant"
layout(constant_id = 3) int variable; // ERROR "only a scalar constant"
layout(location = count) in float special; // ERROR "not a specialization constant" ERROR "needs a layout\(location"
layout(location = 1) in float grid[2][count]; // ERROR "only the first dimension"
float sized[count];
float copy[count] = sized; // ERROR "cannot be an initializer"
subroutine void callback(); // ERROR "subroutines are not supported"
void main() { }
