#version 450
in float scalar; // ERROR "must be an array, with an element for each vertex"
in float four[4];
in float open[];
float third() { return open[3]; }
layout(triangles) in; // ERROR "'four' has 4 elements, but the stage's layout calls for 3" ERROR "element 3 is already used"
in float two[2]; // ERROR "calls for 3"
layout(lines) in; // ERROR "contradicts"
layout(triangles) out; // ERROR "'triangles' cannot be declared on 'out' in a geometry shader"
layout(max_vertices = 300) out; // ERROR "can be at most 256"
layout(stream = 1) out Streamed { layout(stream = 2) float a; }; // ERROR "another stream than its block"

out gl_PerVertex { // ERROR "has no member 'extra'"
    vec3 gl_Position; // ERROR "gl_Position is of type vec4"
    layout(location = 1) float gl_ClipDistance[2]; // ERROR "only layout qualifiers of a built-in member"
    float extra;
};
out gl_PerVertex { vec4 gl_Position; }; // ERROR "only once, and before it is used"
out gl_PerVertex { vec4 gl_Position; } gl_in[]; // ERROR "that is 'in', not 'out'"
in gl_PerVertex { vec4 gl_Position; } mine[]; // ERROR "no block gl_PerVertex with an instance or a member named 'mine'"
in gl_Other { vec4 b; } others[]; // ERROR "is not a built-in block"
void main() {
    gl_PointSize = 1.0; // ERROR "left out when its block was redeclared"
}
