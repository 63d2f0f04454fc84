#version 310 es
// What is taken out of a matrix for a constructor has no precision of its own.
precision mediump float;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Shapes { mat4 wide; mat2 small; vec4 tint; };

void main() {
    color = vec4(small);
    color.x = float(wide);
    color.y = float(tint);
    color.zw = vec2(wide);
    color.xyz = vec3(tint.x, small);
    color += vec4(ivec4(small)) + vec4(bvec4(small));
    color.xy = mat2(wide) * tint.xy + mat2(tint) * tint.zw + (mat3(small) * tint.xyz).xy;
}
