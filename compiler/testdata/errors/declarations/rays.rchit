#version 460
// flags: --target-env vulkan1.2
#extension GL_EXT_ray_tracing : enable
layout(location = 0) rayPayloadEXT vec4 first;
layout(location = 0) rayPayloadInEXT vec4 second; // ERROR "location 0 is already in use"
layout(location = 0) callableDataInEXT vec4 called; // ERROR "is for callable shaders"
layout(binding = 0) hitAttributeEXT vec2 hit; // ERROR "takes no layout qualifiers" ERROR "binding is for"
layout(shaderRecordEXT, set = 1) buffer Record { float a; }; // ERROR "has no set or binding"
accelerationStructureEXT scene; // ERROR "must be a uniform or a parameter"
void main() { }
