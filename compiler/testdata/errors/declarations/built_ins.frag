#version 450
layout(pixel_center_integer) in vec4 gl_FragCoord;
in vec4 gl_FragCoord; // ERROR "must have the same layout qualifiers"
layout(depth_less) out float gl_FragDepth;
layout(depth_greater) out float gl_FragDepth; // ERROR "contradicts an earlier layout qualifier"
out int gl_FragDepth; // ERROR "is of type float"
in float gl_ClipDistance[9]; // ERROR "at most 8 elements"
flat in float gl_CullDistance[2]; // ERROR "cannot change these qualifiers"
out int gl_SampleMask[]; // ERROR "only to add layout\(override_coverage\)"
in bool gl_FrontFacing; // ERROR "cannot hold a bool" ERROR "names that start with gl_ are reserved"
void main() {
    int view = gl_ViewIndex; // ERROR "gl_ViewIndex needs #extension GL_EXT_multiview"
}
