#version 450
layout(location = 0) in vec4 v;
layout(location = 1) in ivec2 i;
struct Light { vec3 color; float falloff[2]; bool on; };

void main() {
    mat3 m = mat3(v.x) + mat3(mat2(v)) + mat3(v, i, v.wzy) + mat3(mat4x2(v, v));
    Light a = Light(vec3(i, v), float[](i.x, 2), bool(v));
    Light b = {{1, i.y, v.z}, {v.x, v.y,}, true};
    float grid[][2] = {a.falloff, {3, 4}, float[2](v.w, 5)};
    mat2 columns = {v.xy, {1, 2}};
    vec2 one[1] = vec2[](i);
    gl_Position = vec4(m[0], grid[i.x][1]) + vec4(bvec4(columns)) + vec4(v) + float(v.x).xxxx + vec4(one[0], a == b, grid.length());
}
