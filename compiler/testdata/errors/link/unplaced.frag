#version 300 es
// flags: -l
layout(location = 0) out lowp vec4 placed;
out lowp vec4 unplaced; // ERROR "needs a location"
void main() {}
