#version 450
#extension GL_EXT_nonuniform_qualifier : enable
flat flat in int a; // ERROR "'flat' is repeated"
flat smooth in float b; // ERROR "only one interpolation qualifier"
centroid sample in float c; // ERROR "only one of centroid, sample"
const uniform float d = 1.0; // ERROR "only one storage qualifier"
highp lowp float e; // ERROR "only one precision qualifier"
highp bool f; // ERROR "bool cannot have a precision qualifier"
inout float g; // ERROR "only a parameter can be inout"
invariant in float h; // ERROR "only an output can be invariant"
shared float i; // ERROR "'shared' is for compute, task or mesh shaders, not for fragment shaders"
varying float j; // ERROR "removed from the core profile in version 420"
readonly float k; // ERROR "memory qualifiers are for images and buffers"
buffer float l; // ERROR "a buffer must be a block"
nonuniformEXT out float m; // ERROR "nonuniformEXT is for inputs"
sampler2D n; // ERROR "must be a uniform or a parameter"

in int index; // ERROR "int cannot be interpolated: declare it flat"
in bool flag; // ERROR "cannot hold a bool"
out mat2 matrix; // ERROR "a fragment output cannot be of type mat2"
flat out vec4 color; // ERROR "a fragment output is not interpolated"

precise missing; // ERROR "'missing' is not declared"
flat color; // ERROR "only invariant, precise or a constant_id can be added"
flat in; // ERROR "only layout qualifiers can be declared as defaults"
layout(binding = 0) uniform; // ERROR "cannot be a default"
layout(std140); // ERROR "must include uniform, buffer" ERROR "is for uniforms and buffers"
precision highp vec2; // ERROR "takes float, int or a sampler or image type, not vec2"

void main() {
    uniform sampler2D local; // ERROR "'uniform' cannot be used inside a function"
    color = vec4(1);
}
invariant color; // ERROR "cannot be qualified after it is used"
