#version 450
// Only a block that states its packing obeys align.
layout(binding = 0) buffer Ignored { float a; layout(align = 32) float b; };
layout(binding = 1, std430) buffer Obeyed { float c; layout(align = 32) float d; };
void main() { a = b + c + d; }
