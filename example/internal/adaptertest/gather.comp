#version 450
// Sets 0 and 2 are unused.
layout(set = 1, binding = 3) uniform Pick { uint value; } pick; // shadergen:dynamic
layout(set = 1, binding = 5) uniform texture2D pictures[2];
layout(set = 1, binding = 6) uniform sampler filtering;
layout(set = 3, binding = 0) uniform usamplerBuffer table;
layout(set = 3, binding = 1) buffer Gathered { uint picked; uint looked_up; vec4 color; };

void main() {
    picked = pick.value;
    looked_up = texelFetch(table, 1).x;
    color = textureLod(sampler2D(pictures[1], filtering), vec2(0.5), 0.0);
}
