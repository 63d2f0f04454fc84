// flags: -V -D -e main --aml --amb
cbuffer Data { float2x2 turn; };
cbuffer Counts { int2x2 counts; };

float main(nointerpolation int n : N) : SV_Target {
    int2x2 dead = turn;
    if ((float)!turn > 0) discard; // ERROR "uses a matrix of integers or booleans"
    return counts[n][0]; // ERROR "holds a matrix of integers or booleans"
}
