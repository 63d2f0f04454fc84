#version 450
layout(location = 0) in vec4 v;
layout(location = 1) flat in int i;
layout(location = 0) out vec4 color;

void main() {
    color.x = modf(v.x, color.wz[i]);
    color.y = interpolateAtCentroid(v.wzyx[i]);
}
