#version 450
layout(location = 0) out vec4 color;
struct Light {
    vec3 at,; // ERROR "expected a name"
    float range
    vec3 tint; // ERROR "expected ';'"
    float 2; // ERROR "expected a name"
};
layout(binding = ) uniform Scene { Light sun; float time; }; // ERROR "expected an expression"
unifrom Camera { mat4 view; } camera; // ERROR "'unifrom' is not a type"
uniform Open {
    float gain;
uniform Next { float bias; }; // ERROR "not a type"
float mixed(float a float b) { // ERROR "expected ','"
    return a + b;
}
float unopened(float a)
    return a; // ERROR "expected '{' or ';'"
}
float unclosed(float a) {
    if (a > 0.0) {
        return a;
}
float after(float a) { // ERROR "cannot be defined inside another\n.*'unclosed' may lack a closing brace"
    return a;
}
void early() {
    if (color.x > 0.0)
        color.x = 0.0;
    }
    color.y = 0.0; // ERROR "'color' is not a type"
    color.z = 0.0;
}
void main() {
    Light l = Light(sun.at, time);
    color = camera.view * vec4(mixed(gain, bias), unopened(1.0), unclosed(1.0), after(l.range));
    color = 1; // ERROR "cannot assign"
}
