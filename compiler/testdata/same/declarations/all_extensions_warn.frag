#version 450
// Turning on every extension at once does not ask for the layouts that some of them need.
#extension all : warn

layout(location = 0) in float height;
layout(location = 0) out float slope;

void main() { slope = dFdx(height); }
