#version 450
layout(early_fragment_tests) in;
layout(binding = 4) uniform Shared { vec4 tint; } there;
layout(binding = 0) uniform sampler2D maps[];
float total;
float second = 2.0;

vec4 uncalled() { return vec4(0.0); }

vec4 elsewhere(int layer) {
    total += second;
    return there.tint * texture(maps[5], gl_FragCoord.zw) * float(layer);
}
