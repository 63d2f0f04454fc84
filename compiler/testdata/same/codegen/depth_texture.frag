#version 450
// A texture is a depth image if its first use is with a samplerShadow.
uniform texture2D first, second, list[2], plain, unused;
uniform samplerShadow comparing;
uniform sampler filtering;
layout(location = 0) out vec4 color;
float lit(texture2D t) { return texture(sampler2DShadow(t, comparing), color.xyz); }
void main() {
    color.x = texture(sampler2DShadow(first, comparing), color.xyz);
    color += texture(sampler2D(first, filtering), color.xy);
    color += texture(sampler2D(second, filtering), color.xy);
    color.x += texture(sampler2DShadow(second, comparing), color.xyz);
    color.y = texture(sampler2DShadow(list[1], comparing), color.xyz);
    color.z = texture(sampler2DShadow(plain, filtering), color.xyz) + lit(second);
}
