#version 470 // ERROR "there is no GLSL version 470"
void main() { }
