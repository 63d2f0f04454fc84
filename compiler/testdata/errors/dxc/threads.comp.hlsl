// flags: -V -D -e main -HV 2021
void main(float x : X) {} // ERROR "needs the attribute .numthreads." "'x' is connected to nothing"
