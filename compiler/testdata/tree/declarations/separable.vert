#version 130
#extension GL_ARB_separate_shader_objects : enable
out vec4 gl_Position;
flat out vec4 gl_FrontColor;
out float gl_ClipDistance[2];

void main() {
    gl_Position = gl_Vertex;
    gl_FrontColor = gl_Color;
}
