#version 450
#pragma STDGL invariant(all)
layout(quads, fractional_odd_spacing) in;
layout(cw, point_mode) in;
out float height;

void main() {
    height = gl_in[1].gl_ClipDistance[2];
    gl_Position = gl_in[0].gl_Position;
}
