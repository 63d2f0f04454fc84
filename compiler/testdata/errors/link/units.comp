#version 450
// flags: parts/units.comp
layout(local_size_x = 8) in;
layout(binding = 0) uniform Members { float a; } members;
layout(binding = 1) buffer Binding { float b; } bound;
layout(binding = 3) readonly buffer Access { float c; } access;
const int initial = 1;
float typed;
float lengths[2];

void twice() {}
int result(); // ERROR "differ from those of its definition"
void main() { result(); } // ERROR "different layouts for local_size_x"
