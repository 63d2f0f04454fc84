#version 310 es
precision mediump float;
layout(location = 0) in highp vec2 far;
layout(location = 1) in lowp vec3 tint;
layout(location = 2) flat in ivec2 cell;
layout(location = 0) out vec4 color;
const highp float scale = 3.0;

lowp float shade(bool lit) { return float(lit) * 0.5; }

void main() {
    color = vec4(tint * 2.0, far.x * scale) + vec4(tint.x + scale);
    color.xy += vec2(cell << 1) * (far.y > 0.0 ? tint.xy : far);
    color.z = shade(tint.z < 0.5) + float(far.x < 1.0) - mat2(tint, 1.0)[cell.x].y;
}
