layout(local_size_x_id = 10, local_size_y = 2, local_size_z_id = 11) in;
layout(constant_id = 0) const int count = 4;
layout(constant_id = 1) const uint mask = 7u;
layout(constant_id = 2) const bool fast = true;
layout(constant_id = 3) const float gain = 0.5;
layout(constant_id = 4) const double wide = 0.25;
layout(constant_id = 5) const int unused = -1;
const int twice = count * 2 + int(mask >> 1);
const ivec3 extent = ivec3(count, 2, twice) + count;
const bool both = bool(mask) && count > 2 || !fast;
const uint chosen = fast ? mask : uint(-count);
const ivec2 turned = extent.zx;
shared float tile[gl_WorkGroupSize.x][twice];
layout(binding = 0) buffer B { vec4 head[count]; int words[]; };

void main() {
    float local[count + 1];
    local[extent.y] = gain * 2.0 + float(wide);
    tile[gl_LocalInvocationID.x][turned.x] = local[0];
    if (fast && count + 1 > 2) words[0] = 1;
    if (fast || count + 1 > 2) words[1] = 1;
    if (fast && bvec2(fast).y) words[2] = 1;
    if (both) words[chosen] = local.length() + int(fast) + int(gl_WorkGroupSize.z);
}
