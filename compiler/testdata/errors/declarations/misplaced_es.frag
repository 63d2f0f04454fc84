#version 310 es
// flags: -l
layout(binding = 0, offset = 16384) uniform atomic_uint far; // ERROR "gl_MaxAtomicCounterBufferSize"
void take(struct Inline { int a; } s) {} // ERROR "define it before"
highp int count();
lowp int count() { return 1; } // ERROR "precision of its result"
void main() {
    switch (count()) {
    case 1u: // WARNING "the type of the selector"
        gl_FragDepth = 1.0;
    }
}
layout(early_fragment_tests) in; // ERROR "writes gl_FragDepth"
