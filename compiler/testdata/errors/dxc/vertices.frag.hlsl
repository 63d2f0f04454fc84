// flags: -V -D -e main -HV 2021
float first(float x) { return GetAttributeAtVertex(x, 0); }
float unreached() { return first(1); }

float4 main(nointerpolation float flat : A, float blended : B) : SV_Target
{
    float sum = first(flat);
    sum += first(flat + 1); // ERROR "takes a nointerpolation input"
    sum += first(blended);  // ERROR "takes a nointerpolation input"
    return sum;
}
