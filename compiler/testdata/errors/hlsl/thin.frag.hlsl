// flags: -V -D -e main
float4 main(float x : X) : SV_Target
{
    float1x1 m = x;
    return m; // ERROR "a matrix with one row or one column"
}
