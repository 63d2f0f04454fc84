// flags: -V -D -e main -HV 2021
struct Grid { int2x2 cells; }; // ERROR "column_major matrix of integers or bools is not supported in a buffer that can be written"
RWStructuredBuffer<Grid> grids;
[numthreads(1, 1, 1)] void main() { grids[0].cells = 1; }
