#version 310 // ERROR "write \"#version 310 es\""
void main() { }
