#version 450
#extension GL_EXT_function_control_attributes : enable
int f(float x);
float f(float x); // ERROR "only in the type of its result"
int f(out float x); // ERROR "only in the qualifiers of a parameter"
void g() { }
void g() { } // ERROR "g\(\) already has a body"
void h(int a, int a) { } // ERROR "'a' is already declared"
void i(int a) { int a; } // ERROR "'a' is already declared"
void j(void, int a); // ERROR "cannot be of type void"
void k(float a[]); // ERROR "needs a length"
void l(out sampler2D s); // ERROR "cannot be out or inout"
void m(uniform float a); // ERROR "a parameter cannot be 'uniform'"
void n(flat int a); // ERROR "takes no layout, interpolation"
void o(int a = 1); // ERROR "cannot have a default value"
const int q(); // ERROR "takes no storage qualifier"
float taken;
void taken(); // ERROR "'taken' is already declared"
int sin(float x); // ERROR "the built-in function sin\(float\) returns float"
[[inline, noinline]] void r(); // ERROR "both inline and noinline"
void s() [[maximally_reconverges]]; // ERROR "needs #extension GL_EXT_maximal_reconvergence"
int main(int argc) { return 0; } // ERROR "cannot have parameters" ERROR "must return void"
