#version 450
layout(binding = 0) buffer Data {
    layout(align = 32) float first;
    layout(align = 32) float second; // WARNING "align of 'second' is ignored"
};
void main() { }
