// flags: -V -D -e main -HV 202x
float scale = 1;                       // ERROR "cannot have an initializer"
cbuffer Data { float bias = 2; };      // ERROR "cannot have an initializer"
Texture2D t < string name = "t"; >;    // ERROR "no annotations"
