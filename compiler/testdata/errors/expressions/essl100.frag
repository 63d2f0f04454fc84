#version 100
// flags: -l
precision mediump float;
uniform sampler2D layers[2];

void main() {
    int i; float a[2], b[2];
    i % 2; // ERROR "operator % needs #version 300 es"
    ~i; // ERROR "operator ~ needs #version 300 es"
    a = b; // ERROR "whole array needs #version 300 es"
    a.length(); // ERROR "length\(\) needs #version 300 es"
    1.0 + i; // ERROR "does not take float and int"
    a[0].xx; // ERROR "swizzle of a scalar does not exist in ESSL"
}
