#version 450
// flags: -G
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
layout(location = 0) uniform vec3 tint = vec3(0.5, 0.25, 1.0);
layout(location = 1) uniform bool enabled;
layout(binding = 0, offset = 8) uniform atomic_uint hits;
layout(binding = 2) uniform sampler2DRect picture;
layout(location = 0) out vec4 color;
void main() {
    if (enabled) color = vec4(tint, atomicCounterIncrement(hits)) + texture(picture, gl_FragCoord.xy);
}
