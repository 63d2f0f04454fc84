#version 450
// flags: parts/units.frag
layout(binding = 4) uniform Shared { vec4 tint; } here;
layout(binding = 0) uniform sampler2D maps[];
layout(location = 0) out vec4 color;
float total = 1.0;

vec4 elsewhere(int layer);

void main() { color = elsewhere(1) * here.tint * total + texture(maps[1], gl_FragCoord.xy); }
