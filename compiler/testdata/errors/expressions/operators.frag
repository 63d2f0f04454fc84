#version 450
layout(location = 0) in vec3 normal;
layout(binding = 0) uniform Scene { mat3 basis; } scene;
layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) writeonly buffer Log { float last; };
layout(binding = 3) readonly buffer Table { float entries[]; };
struct Light { vec3 color; };
const float pi = 3.14;
void keep(float x) { }

void main() {
    float f; int i; vec4 v; Light light; float list[3]; float open[];
    v + normal; // ERROR "operator \+ does not take vec4 and vec3"
    v * scene.basis; // ERROR "does not take vec4 and mat3"
    f % f; // ERROR "operator % does not take float and float"
    v < v; // ERROR "operator < does not take"
    i && i; // ERROR "does not take int and int"
    i << ivec2(1); // ERROR "operator << does not take int and ivec2"
    !f; // ERROR "operator ! does not take float"
    -light; // ERROR "operator - does not take Light"
    albedo == albedo; // ERROR "does not take samplers"
    i = f; // ERROR "cannot assign float to int"
    f *= v; // ERROR "operator \*= does not take float and vec4"
    f ? 1 : 2; // ERROR "condition must be a bool, not float"
    true ? v : normal; // ERROR "must have one type, not vec4 and vec3"

    pi = 3; // ERROR "it is constant"
    normal.x++; // ERROR "cannot write to 'normal': it is an input"
    scene.basis[0] = normal; // ERROR "cannot write to 'basis': it is a uniform"
    entries[0] = 1; // ERROR "it is readonly"
    v.xx = vec2(1); // ERROR "repeats a component"
    (f + f) = f; // ERROR "not a variable"
    f = last; // ERROR "'last' is writeonly"
    keep(last); // WARNING "reading it is undefined"

    v[4]; // ERROR "index 4 is out of range"
    list[-1]; // ERROR "index -1 is out of range"
    list[f]; // ERROR "index must be an int or a uint, not float"
    open[i]; // ERROR "needs a size before it is indexed"
    f[0]; // ERROR "'f' cannot be indexed"
    normal.w; // ERROR "there is no component w"
    v.xg; // ERROR "mixes the sets"
    v.xxxxx; // ERROR "more than four"
    light.colour; // ERROR "Light has no member 'colour'"
    light.length(); // ERROR "Light has no length"

    // One mistake makes one message.
    v = vec4(missing * 2, missing.x) + missing[1]; // ERROR "'missing' is not declared"
    v = missing;
}
