#version 450
// Each value is folded before it reaches the module.
layout(location = 0) out vec4 floats[6];
layout(location = 6) out ivec4 ints[3];
struct Pair { ivec2 a; mat2 b[2]; };
const Pair pair = Pair(ivec2(7, -9), mat2[](mat2(2), mat2(1, 2, 3, 4)));
const mat3x2 wide = mat3x2(1, 2, 3, 4, 5, 6);

void main() {
    floats[0] = vec4(wide * vec3(1, 10, 100), vec2(1, 10) * pair.b[1]);
    floats[1] = vec4(pair.b[1] * wide);
    floats[2] = vec4(mat3(wide)[2], (1 / pair.b[1])[1].y);
    floats[3] = vec4(1.0 / 0.0, -1.0 / 0.0, 0.1 + 0.2, float(true));
    floats[4] = vec4(pair == pair, pair.b[0] != pair.b[1], 1u < -1, !false ^^ true);
    floats[5] = (true ? vec2(1, 2) : vec2(3)).yxxy;
    ints[0] = ivec4(pair.a / 2, pair.a.x % 4, -pair.a.y >> 1);
    ints[1] = ivec4(2147483647 + 1, 1 / 0, 0xffffffffu / 2u, ~0u >> 28);
    ints[2] = ivec4(-2.9, pair.b.length(), wide.length(), wide[0].length());
}
