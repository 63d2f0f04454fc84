#version 450
#extension GL_EXT_samplerless_texture_functions : require
// Each resource and input gives one decimal digit of the result.
layout(location = 0) in vec2 position;
layout(location = 1) in uvec4 small; // shadergen:format R8G8B8A8_UINT
layout(location = 2) in float each;  // shadergen:instance

layout(set = 0, binding = 0) uniform sampler2D vertSampled;
layout(set = 0, binding = 1) uniform texture2D vertStored;
layout(set = 0, binding = 2) readonly buffer VertBuffer { float vertBuffer; };
layout(set = 1, binding = 0) uniform VertFirst { float vertFirst; };
layout(set = 1, binding = 1) uniform VertSecond { float vertSecond; };

layout(location = 0) flat out vec2 digits;

void main() {
    digits.x = textureLod(vertSampled, vec2(0), 0).r * 1e4 + texelFetch(vertStored, ivec2(0), 0).r * 1e3 + vertBuffer * 100 + vertFirst * 10 + vertSecond;
    digits.y = small.w * 10 + each;
    gl_Position = vec4(position, 0, 1);
}
