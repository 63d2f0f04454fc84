#version 450
#extension GL_EXT_shared_memory_block : require
// flags: --target-env vulkan1.2
layout(push_constant) uniform First { float a; };
layout(push_constant) uniform Second { float b; }; // ERROR "only one push_constant block"
shared Block { float c; };
shared float loose; // ERROR "all its shared variables in blocks"
void main() {}
