#version 450
// A float is folded as a double, so a conversion shows every bit of the result.
layout(binding = 0) buffer Results { dvec4 d[14]; vec4 f[6]; int sixty; };

const vec4 angles = vec4(0.3, -2.5, 100.0, 1e22);
const vec4 fractions = vec4(0.5, -0.1, 0.999, 1e-5);
const vec4 sizes = vec4(0.2, 3.0, 10.0, 47.25);

void main() {
    d[0] = sin(angles);
    d[1] = cos(angles);
    d[2] = tan(angles);
    d[3] = asin(fractions);
    d[4] = acos(fractions);
    d[5] = atan(angles);
    d[6] = atan(fractions, angles);
    d[7] = exp(sizes);
    d[8] = exp2(fractions);
    d[9] = log(sizes);
    d[10] = log2(sizes);
    d[11] = pow(sizes, fractions);
    d[12] = pow(sizes, sizes.yzxy);
    d[13] = mod(vec4(2147483648.0), atan(sizes, fractions));
    sixty = int(degrees(acos(0.5)));

    // The C library does not round these exactly.
    f[0] = sinh(sizes);
    f[1] = cosh(sizes);
    f[2] = tanh(fractions);
    f[3] = asinh(angles);
    f[4] = acosh(sizes + 1.0);
    f[5] = atanh(fractions);
}
