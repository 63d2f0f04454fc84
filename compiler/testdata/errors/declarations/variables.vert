#version 450
#extension GL_EXT_shader_16bit_storage : enable
void nothing; // ERROR "'nothing' cannot be of type void"
const int unset; // ERROR "the constant 'unset' needs a value"
float twice;
int twice; // ERROR "'twice' is already declared in this scope"
float gl_Mine; // ERROR "names that start with gl_ are reserved"
float two__scores; // WARNING "two underscores"
const float late = twice; // ERROR "must be a constant expression"
int narrow = 1.5; // ERROR "cannot initialize 'narrow', of type int, with a value of type float"
in float given = 1.0; // ERROR "cannot have an initializer"
float16_t stored; // ERROR "16-bit float outside a uniform or buffer block"

float empty[0]; // ERROR "must be positive"
float fraction[1.5]; // ERROR "must be a constant int or uint"
float ragged[2][]; // ERROR "only the first dimension"
float open[];
int open[2]; // ERROR "is an array of float"
float closed[2];
float closed[3]; // ERROR "already declared"

struct Bad {
    float a;
    int a; // ERROR "already a member 'a'"
    float b[]; // ERROR "needs a length"
    flat int c; // ERROR "no qualifier but a precision"
    struct Inner { int d; } e; // ERROR "cannot be defined inside"
};
struct Fine { float x; };
in Fine structured; // ERROR "a vertex input cannot be a struct"
flat in int qualified; // ERROR "a vertex input takes no qualifiers"

void main() { open[4] = 1.0; }
float open[4]; // ERROR "cannot have 4 elements, since element 4 is already used"
int template; // ERROR "'template' is a reserved word"
