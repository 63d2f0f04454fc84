#version 450
const float weights[] = float[](0.25, 0.5, 0.25), half_ = weights[1];
float[] two = {1, 2}, three = {1, 2, 3};
const int grid[][3] = {{1, 2, 3}, {4, 5, 6}};
float later[];
float later[4];
float implicit[];
struct { float x; } unnamed, another;

layout(constant_id = 3) const int taps = 4;
const int doubled = taps * 2;
layout(constant_id = 7) gl_MaxDrawBuffers;
float samples[doubled];

layout(origin_upper_left) in vec4 gl_FragCoord;
layout(depth_greater) out float gl_FragDepth;
layout(location = 0, index = 1) out vec4 second;
layout(location = 0) out vec4 color;
invariant color;

float sum(const in float values[3], out float first);
float sum(const float v[3], out float f) { f = v[0]; return v[1] + v[2]; }
float zero(void) { return 0.0; }

void main() {
    float sum2(float, float);
    float local[];
    local[2] = implicit[5] + later[3] + two[1] + another.x;
    float x = 1.0;
    { float x = x + half_; color.x = x; }
    const float fixedOnce = sum(three, unnamed.x);
    while (bool more = x < 4.0) x += sum2(fixedOnce, samples[taps]);
    second = vec4(local[2], grid[1][2], gl_MaxDrawBuffers, zero());
    gl_FragDepth = gl_FragCoord.z;
}
float sum2(float a, float b) { return a + b; }
