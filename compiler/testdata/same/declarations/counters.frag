#version 450
// flags: -G
layout(binding = 0, offset = 8) uniform atomic_uint;
layout(binding = 0) uniform atomic_uint first, pair[2], last;
layout(location = 3) uniform vec4 tint = vec4(0.5);
layout(location = 0) out vec4 color;

void main() {
    color = tint * float(atomicCounter(first) + atomicCounter(pair[1]) + atomicCounterIncrement(last));
}
