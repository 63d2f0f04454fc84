// flags: -V -D -e main -HV 2021
void main(      // ERROR "needs the attribute .numthreads."
    float x : X // ERROR "'x' is connected to nothing"
) {}
