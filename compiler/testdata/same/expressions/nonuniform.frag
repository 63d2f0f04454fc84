#version 450
// flags: --target-env vulkan1.2
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D textures[];
layout(location = 0) flat in mediump int index;
layout(location = 0) out vec4 color;

void main() { color = texture(textures[nonuniformEXT(index)], vec2(0)) + texture(textures[nonuniformEXT(1)], vec2(0)); }
