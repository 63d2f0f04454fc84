#version 450
flat int loose; // ERROR "are for inputs and outputs"
layout(set = 1) in vec4 bound; // ERROR "set is for uniforms and buffers"
layout(set = 1) uniform; // ERROR "cannot be a default"
uniform Members { layout(set = 1) int count; }; // ERROR "set goes on the block"
in Varyings {
    int id; // ERROR "declare 'id' flat"
    flat int fine;
    readonly float weight; // ERROR "not for inputs and outputs"
};
uniform Varyings { int other; };
uniform Varyings { int third; }; // ERROR "already declared"
struct gl_Mine { int a; }; // ERROR "reserved"
struct Mine { int gl_a; }; // ERROR "reserved"
void gl_helper() {} // ERROR "reserved"
float open[], wide[];
const float open[2] = float[](1.0, 2.0); // ERROR "a redeclaration cannot change that"
flat int interpolated() { return 1; } // ERROR "takes no layout or interpolation qualifier"
void[2] nothing(); // ERROR "no arrays of void"
void twice(int a, int a); // ERROR "already a parameter 'a'"
void store(coherent image2D i);
void store(image2D i) {} // ERROR "qualifiers of a parameter"
int main(int argc); // ERROR "cannot have parameters" ERROR "must return void"
void plain(readonly int n) {} // WARNING "mean nothing for int"

struct Held { sampler2D map; };
uniform Held left, right;
uniform sampler2D map;
uniform Blocks { int n; } blocks[2];
writeonly buffer Results { int sum; };
void fill(out Held h) {} // ERROR "cannot be out or inout"
sampler2D chosen() { return map; } // ERROR "cannot be returned"
void main() {
    Held(map); // ERROR "has no constructor"
    (fine > 0 ? left : right).map; // ERROR "\?: does not take Held"
    (fine > 0 ? blocks[0] : blocks[1]).n; // ERROR "\?: does not take"
    (map, map); // ERROR ", does not take sampler2D"
    +true; // ERROR "\+ does not take bool"
    wide = wide; // ERROR "without a length"
    sum += 1; // WARNING "writeonly"
    abs(sum); // WARNING "writeonly"
    { unknown = 1; unknown = 2; } // ERROR "'unknown' is not declared"
    unknown = 3; // ERROR "'unknown' is not declared"
}
