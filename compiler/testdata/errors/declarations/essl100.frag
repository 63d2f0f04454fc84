#version 100
// flags: -l
float unset; // ERROR "float has no default precision"
uniform lowp sampler3D volume; // ERROR "'sampler3D' is a reserved word here: it needs #version 300 es or #extension GL_OES_texture_3D"
in float modern; // ERROR "'in' outside a parameter list needs #version 300 es"
attribute float misplaced; // ERROR "is for vertex shaders"
varying int whole; // ERROR "not of floats needs #version 300 es" ERROR "declare it flat"
uniform float preset = 1.0; // ERROR "an initializer of a uniform does not exist in ESSL"
float computed = preset; // ERROR "GL_EXT_shader_non_constant_global_initializers"
float open[]; // ERROR "needs a length"
float two__scores; // ERROR "two underscores"
float suffixed = 1.0f; // ERROR "the suffix f needs #version 300 es"
uniform Block { float a; }; // ERROR "a uniform block needs #version 300 es"
mediump const float order = 1.0; // ERROR "'const' must come earlier"
void f();
void f(); // ERROR "a second prototype"
float sin(float x) { return x; } // ERROR "redefine the built-in function"
void main() {
    void local(); // ERROR "a prototype inside a function does not exist in ESSL"
}
; // ERROR "a semicolon without a declaration"
