#version 450
layout(constant_id = 0) const int count = 4;
layout(constant_id = 1) const bool enabled = true;
layout(constant_id = 2) const float gain = 0.5;
const uint doubled = uint(count) * 2u;
const ivec3 spread = ivec3(count, -count, 1) + count;
const int chosen = enabled && count > 2 ? spread.y : ~count;
const vec2 gains = vec2(gain, 1.0);
shared float scratch[doubled + 1];
layout(binding = 0) buffer Data { float values[]; };

void main() {
    values[chosen] = scratch[count] * gain * 2 + float(count) + gains.x + spread.zx[1] + float(double(gain));
}
