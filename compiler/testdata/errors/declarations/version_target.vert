#version 300 es // ERROR "SPIR-V for Vulkan needs #version 310 es"
void main() { }
