// flags: -V -D -e main -HV 2021
struct Out {
    float4 at : SV_Position;
    float bare;           // ERROR "needs a semantic"
    float t : SV_Target;  // ERROR "only the output of a pixel shader"
};
Out main() { return (Out)0; }
