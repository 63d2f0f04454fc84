#version 310 es
precision mediump float;
layout(location = 0) in vec4 v;
layout(location = 1) in highp vec4 h;
layout(location = 2) flat in lowp int i;
layout(location = 0) out lowp vec4 color;
struct S { lowp vec2 a; highp float b; mat2 m; };
layout(binding = 0) uniform U { S s; mediump mat3 m; } u;

lowp float narrow(highp float x, const lowp float y, out vec2 z) { z = vec2(y); return x; }
highp vec2 widen(vec2 x) { return x; }

void main() {
    S s = u.s;
    vec2 z;
    color = v * h + v.x + vec4(narrow(v.y, h.x, z), widen(z), i);
    color.xy += (mat2(u.m) + s.m - v.x)[i];
    if (s == u.s || v.xy != z || bool(i)) color.z = i > 1 ? v.x : (v * 2.0)[i];
    color.y = float(uint(i)) + float(bvec2(z).x);
    color.w = float(i < 0 ? 1 : 2);
}
