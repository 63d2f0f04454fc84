#version 100
#extension GL_OES_EGL_image_external : enable
precision mediump float;
uniform samplerExternalOES camera;
invariant varying highp vec2 uv;

float shadowed(float x) { float x = 2.0; return x; }
void main() { gl_FragColor = texture2D(camera, uv) * shadowed(1.0); }
