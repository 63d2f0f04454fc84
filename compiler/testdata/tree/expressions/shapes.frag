#version 310 es
// The lines, precisions and nesting that the tree gives to expressions and statements.
precision mediump float;
struct Wave { highp float height; vec2 way[2]; };
uniform Wave wave;
in lowp vec4 tint;
out vec4 color;

float lift(const float by, inout int steps) {
    steps++;
    return by
        * 2.0;
}

void main() {
    int steps;
    color = vec4(
        wave.way[1].yx,
        lift(wave.height,
            steps
        ),
        1e-7);
    for (; steps < 3; ++steps) { }
    do
        color.x = steps > 1 ? tint.w : -tint[steps];
    while (false);
    switch (steps) {
    case 1:
    default:
        color *= (steps--, 2e20);
    }
}
