#version 140
#extension GL_ARB_explicit_attrib_location : require
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) out vec4 spare; // ERROR "'gl_FragColor' and 'spare' both take location 0"
void main() {
    gl_FragColor = vec4(1);
}
