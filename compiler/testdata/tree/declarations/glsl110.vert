#version 110
attribute vec4 position;
varying vec4 gl_TexCoord[2];
uniform struct Fog { float density; } fog;
float scale(float x) { return x * fog.density; }
float scale;

void main() {
    scale = scale(2.0);
    gl_TexCoord[1] = position * scale;
    gl_Position = position;
}
