#version 450
// A swizzle of a scalar takes its precision from where it is used, as a constructor does.
precision mediump float;
layout(location = 0) out highp vec2 exact;
layout(location = 1) out vec2 rough;
layout(location = 0) in float a;
layout(location = 1) in highp float b;

vec2 same(vec2 v) { return v; }

void main() {
    rough = same(a.xx);
    rough = a.xx;
    rough = b.xx;
    exact = a.xx;
    exact = a.xx + a.xx;
    rough = b.xx * a;
    rough = b.xx + b.xx;
    exact = sin(a.xx);
    exact = (a * a).xx.yx;
    exact = vec4(a.xx, a.xx).xy;
    rough = same(a.xx * a.xx);
    rough = same(vec2(a.xx));
}
