#version 450
uniform float longerThere[];
uniform float sizedThere[9];
out float color;

void main() { color = longerThere[4]; }
