#version 450
layout(constant_id = 0) const int late = 1;
float none() { } // ERROR "has no return statement"
int bare() { return; return 1; } // ERROR "'bare' must return int"
int narrow() { return 1.5; } // ERROR "must return int, not float"

void main() {
    int i;
    break; // ERROR "break must be within"
    discard; // ERROR "for fragment shaders"
    case 1: // ERROR "directly within a switch"
    if (i) { } // ERROR "must be a bool, not int"
    while (bvec2(true)) { } // ERROR "must be a bool, not bvec2"
    for (int j;;) { int j; } // ERROR "'j'"
    switch (1.0) { } // ERROR "selects on an int or a uint"
    switch (i) { // WARNING "last label"
        i++; // ERROR "must follow a case"
    case 1: continue; // ERROR "continue must be within a loop"
    case 2 - 1: // ERROR "in the switch twice"
    case late: // ERROR "must be a constant integer"
    default:
    }
    return 1; // ERROR "is void"
}
