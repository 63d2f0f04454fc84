#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform Material { int index; };
layout(binding = 1) uniform sampler2D textures[];
layout(location = 0) out vec4 color;

void main() { color = texture(textures[index], vec2(0.5)); }
