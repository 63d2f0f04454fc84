// flags: -V -D -e main --amb
struct Empty {};
cbuffer Single { Empty one; float a; };
cbuffer Unused { Empty spare[2]; };
cbuffer Several { Empty several[2]; float b; };

float main() : SV_Target { return a + b; } // ERROR "an array of empty structs"
