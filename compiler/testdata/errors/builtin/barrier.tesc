#version 450
layout(vertices = 3) out;

void wait() { barrier(); } // ERROR "only stand in main"

void main() {
    barrier();
    if (gl_InvocationID == 0) barrier(); // ERROR "within a branch"
    return;
    barrier(); // ERROR "after a return"
}
