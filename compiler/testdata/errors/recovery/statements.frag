#version 450
layout(location = 0) out vec4 color;
float twice(float x) {
    return 2.0 * ; // ERROR "expected an expression"
}
void main() {
    float y = (twice(1.0) + 1.0; // ERROR "expected '\)'"
    int wrong = y; // ERROR "cannot initialize"
    const int n = 2 +; // ERROR "expected an expression"
    float list[n], color = ), other; // ERROR "expected an expression"
    color = other + list[0];
    y = 1.0
    y = 2.0; // ERROR "expected ';'.*\n.*semicolon may be missing"
    y = max(y,
    if (y > ) { // ERROR "expected an expression, found the keyword 'if'"
        y = unknown; // ERROR "'unknown' is not declared"
    } else
        y = * 2.0; // ERROR "expected an expression"
    for (int i = 0; i < ; i++) { // ERROR "expected an expression"
        y += i;
        break;
    }
    while (y > 1.0 { // ERROR "expected '\)'"
        continue;
    }
    whle (y > 1.0) { // ERROR "there is no function 'whle'" ERROR "expected ';'"
        break;
    }
    vec2 pair = { 1.0, * }; // ERROR "expected an expression"
    switch (int(pair.x)) {
    case : // ERROR "expected an expression"
        break;
    case 1:
        y = ; // ERROR "expected an expression"
    }
    flaot z = 1.0; // ERROR "'flaot' is not a type"
    flaot w = z;
    y = ; y = ]; // ERROR "found ';'" ERROR "found '\]'"
    y = missing; // ERROR "'missing' is not declared"
}
