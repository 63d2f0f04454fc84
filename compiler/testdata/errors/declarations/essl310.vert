#version 310 es
struct Nested { float a[2]; };
out Nested nested; // ERROR "holds a struct or an array does not exist in ESSL"
out float grid[2][2]; // ERROR "array of arrays or of structs"
in float attributes[2]; // ERROR "an array as a vertex input"
out Block { float b; }; // ERROR "an output block needs #version 320 es, #extension GL_EXT_shader_io_blocks"
uniform sampler3D volume; // ERROR "write \"precision mediump sampler3D;\""
layout(rgba8) uniform highp image2D both; // ERROR "must be readonly or writeonly"
layout(rg16f) readonly uniform highp image2D pairs; // ERROR "the image format rg16f does not exist in ESSL"
layout(location = 1 + 1) out float sum; // ERROR "an expression as the value"
buffer Tail { float c[]; float d; }; // ERROR "needs a length"
float cos; // ERROR "'cos' is a built-in function"
void main() {
    float x = 1.0;
    const float y = x; // ERROR "whose value is not constant"
}
