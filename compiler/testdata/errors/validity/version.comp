#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { uint count; };
void main() {
    [[dependency_length(2)]] for (int i = 0; i < 4; i++) // ERROR "needs SPIR-V 1.1: choose the target vulkan1.1"
        count++;
}
