#version 450
layout(binding = 0, rgba8) readonly uniform image2D picture;
struct Pair { float a; int b; };
void twice(float a, double b) { }
void twice(double a, float b) { }
void fill(out float x) { x = 1; }
void draw(image2D target) { }

void main() {
    twice(1.0, 1.0); // ERROR "call twice\(float, float\) is ambiguous"
    fill(1.0); // ERROR "it is constant"
    fill(); // ERROR "no overload fits the call fill\(\)"
    mix(1.0, vec2(1)); // ERROR "no overload fits the call mix\(float, vec2\)"
    fil(1.0); // ERROR "there is no function 'fil'"
    draw(picture); // ERROR "'picture' is readonly" ERROR "same format"
    { float fill; fill(fill); } // ERROR "'fill' is not a function here"

    vec3(1, 2); // ERROR "too few arguments"
    vec2(1, 2, 3); // ERROR "too many arguments"
    vec2(); // ERROR "needs arguments"
    mat2(mat2(1), 1); // ERROR "takes no other argument"
    float(Pair(1, 2)); // ERROR "cannot construct float from Pair"
    Pair(1); // ERROR "Pair takes 2 values, not 1"
    Pair(1, 2.0); // ERROR "value 2 of Pair must be int, not float"
    float[3](1, 2); // ERROR "takes 3 values, not 2"
    vec2 v = {1, 2, 3}; // ERROR "vec2 takes 2 values, not 3"
    float f = {1}; // ERROR "cannot be initialized with a list"
}
