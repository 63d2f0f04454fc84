#version 450
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) flat in int n;
layout(location = 1) in vec4 v;
layout(location = 0) out vec4 color;

float bothReturn(float x) {
    if (x > 0.0) return x; else return -x;
}

int fallsOffTheEnd(int x) {
    if (x > 2) return 1;
}

void deadCode() {
    for (;;) { color.x += 1.0; break; color.y = 2.0; }
    do { return; } while (n > 2);
    mediump float late = v.x * 2.0;
    if (late > 1.0) color.z = late;
}

void switches() {
    switch (n) {
    case 0: color.x = 1.0;
    case 1: case 2: color.y = 1.0; break;
    default: color.z = 1.0;
    case -3: for (int i = 0; i < n; ++i) { if (i == 2) continue; if (i == 3) break; color.w += 1.0; }
    }
    switch (n) { case 4: return; default: discard; }
}

void main() {
    [[unroll]] for (int i = 0; i < 4; i++) {
        [[dont_flatten]] switch (uint(i)) { case 1u: continue; case 2u: break; }
        color[i] = v[3 - i];
    }
    [[dont_unroll]] while (color.x < 4.0 && color.y * 2.0 < v.y) color.x *= 2.0;
    int k = n;
    do k--; while (k > 0 || bothReturn(v.x) > 1.0);
    bool cheap = k > 1 && k < 3 || !(k == 7) ^^ k != n;
    [[flatten]] if (cheap) color = k > 2 ? v : color; else color = k > 3 ? v * 2.0 : -v;
    k > 0 ? deadCode() : switches();
    k = (k++, fallsOffTheEnd(k));
}
