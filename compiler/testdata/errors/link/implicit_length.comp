#version 450
layout(std430) buffer Tight {
    int grown[]; // ERROR "'grown' is indexed up to 3, which overlaps 'after'"
    int after;
};
layout(std430) buffer Roomy {
    int fits[];
    layout(offset = 16) int later;
};
void main() { grown[3] = fits[3]; }
