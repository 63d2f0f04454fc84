#version 450
layout(constant_id = 0) const int WIDTH = 8;
layout(constant_id = 1) const int HEIGHT = WIDTH; // ERROR "cannot depend on another specialization constant"
layout(constant_id = 2) const int AREA = WIDTH * HEIGHT; // ERROR "cannot depend"
layout(constant_id = 3) const bool WIDE = WIDTH > 4; // ERROR "cannot depend"
layout(constant_id = 4) WIDTH; // ERROR "already has a constant_id"
const int before = gl_MaxClipDistances;
layout(constant_id = 5) gl_MaxClipDistances; // ERROR "after it is used"
void main() { float a[AREA]; }
