#version 450
// flags: --invert-y
layout(location = 0) in vec4 p;
void main() { gl_Position = p * 2.0; }
