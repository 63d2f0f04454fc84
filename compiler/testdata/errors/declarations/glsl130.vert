#version 130
// flags: -l
out flat int late; // ERROR "'flat' must come earlier among these qualifiers: any order needs #version 420"
float grid[2][2]; // ERROR "an array of arrays needs #version 430"
double wide; // ERROR "'double' is a reserved word here: it needs #version 400"
#extension GL_ARB_explicit_attrib_location : enable
layout(location = 0) in float allowed;
layout(location = 0) out float between; // ERROR "a location on a variable between stages needs #version 410"
layout(binding = 0) uniform sampler2D picture; // ERROR "'binding' needs #version 420"
void main() { }
