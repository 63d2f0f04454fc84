#version 450
// flags: -G --aml --amb
struct Material { float gloss; sampler2D map; };
uniform sampler2D layers[3];
uniform float scale;
uniform mat4 bones[2];
uniform float unused;
layout(binding = 0) uniform atomic_uint counter;
uniform Light { float power; } lights[2];
uniform Material material;
uniform sampler2D after;
in dvec4 wide;
in float narrow;

void main() {
    gl_Position = bones[1] * texture(layers[1], vec2(scale)) * lights[1].power * material.gloss;
    gl_Position += texture(after, vec2(narrow, atomicCounter(counter)));
}
