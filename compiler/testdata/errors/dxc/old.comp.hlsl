// flags: -V -D -e main -HV 2018
template <typename T> T same(T x) { return x; } // ERROR "templates need HLSL 2021"
