#version 450
layout(local_size_x = 4) in;
layout(binding = 0) uniform Members { int a; } members; // ERROR "a member: 'float a' and 'int a'"
layout(binding = 2) buffer Binding { float b; } bound; // ERROR "binding: 1 and 2"
layout(binding = 3) buffer Access { float c; } access; // ERROR "readonly"
const int initial = 2; // ERROR "initializers"
int typed; // ERROR "type: float and int"
float lengths[]; // ERROR "past the length"

void twice() { lengths[5] = 1.0; } // ERROR "a body in two files"
float result() { return 1.0; }
