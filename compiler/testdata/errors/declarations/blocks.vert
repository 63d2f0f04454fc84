#version 450
#extension GL_EXT_buffer_reference : enable
in Attributes { float a; }; // ERROR "an input block is for"
const Constants { float b; }; // ERROR "a block must be uniform, buffer, in or out"
flat out Flat { float c; }; // ERROR "go on the members"
out Flags { bool d; }; // ERROR "cannot hold a bool"
layout(std430) uniform Tight { float e; }; // ERROR "needs #extension GL_EXT_scalar_block_layout"
uniform Members {
    sampler2D f; // ERROR "cannot hold a sampler"
    flat int g; // ERROR "is not interpolated"
    buffer float h; // ERROR "declared 'buffer' in a block that is 'uniform'"
    layout(std140) float i; // ERROR "a packing goes on the block"
    layout(location = 1) float j; // ERROR "only a member of an input or output block"
};
uniform Members { float k; }; // ERROR "'Members' is already declared"
uniform Again { float i; }; // ERROR "the member 'i' of this block is already declared"

layout(std140) uniform Offsets {
    layout(offset = 4) vec4 misaligned; // ERROR "must be a multiple of 16"
    layout(align = 3) float odd; // ERROR "power of two"
    layout(offset = 64) mat2 matrix;
    layout(offset = 80) float inside; // ERROR "'inside' at offset 80 overlaps 'matrix', which ends at 96"
};
uniform Rounded { layout(offset = 4) vec4 moved; }; // ERROR "must be a multiple of 16"
layout(offset = 0) uniform Whole { float l; }; // ERROR "not for the block"
buffer Huge { vec4 m[300000000]; }; // ERROR "the block is too large: the limit is 4294967295 bytes"

out Some { layout(location = 1) float n; float o; }; // ERROR "to all of its members, or to none"
out Arrayed { layout(location = 2) float p; } arrayed[2]; // ERROR "cannot have locations"

layout(buffer_reference) buffer Node { int value; };
layout(buffer_reference) buffer Node { int other; }; // ERROR "'Node' is already defined"
layout(buffer_reference) uniform Wrong { int value; }; // ERROR "are for buffer blocks"
out Node passed; // ERROR "cannot hold a buffer reference"
void main() { }
