// flags: -V -D -e main -HV 202x
float scale = 1;                       // ERROR "cannot have an initializer"
cbuffer Data { float bias = 2; };      // ERROR "cannot have an initializer"
Texture2D t < string name = "t"; >;    // ERROR "no annotations"
uniform float marked;                  // ERROR "no 'uniform'"
interface Shape { float area(); };     // ERROR "no interfaces"
cbuffer Outer { namespace inner {} };  // ERROR "cannot hold a namespace or another cbuffer"
void open(Texture2D maps[]) {}         // ERROR "an array parameter needs a length"
int operator+(int a, int b);           // ERROR "needs a parameter that is a struct or an enum"
