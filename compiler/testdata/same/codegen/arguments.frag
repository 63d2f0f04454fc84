#version 450
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler filtering;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    float a = uv.x, b = uv.y;
    color = vec4(a, a, b, a) + vec4(a, a++, a, a) + vec4(mat2(uv, uv));
    color += textureGrad(sampler2D(picture, filtering), uv, uv, uv);
    color += texelFetch(sampler2D(picture, filtering), a > b ? ivec2(uv) : ivec2(uv.yx), 0);
    color += texture(sampler2D(picture, filtering), a > b ? uv * 2.0 : uv.yx);
}
