#version 450
layout(location = 0) flat in int i;
layout(location = 1) in vec4 v;
layout(location = 0) out vec4 color;
struct Leaf { vec3 p[2]; mat3 m; };
struct Tree { Leaf leaves[3]; float weight; };
const vec2 corners[3] = vec2[](vec2(0), vec2(1, 0), vec2(0, 1));
Tree shared_ = Tree(Leaf[](Leaf(vec3[](v.xyz, v.yzw), mat3(1)), Leaf(vec3[](v.xxx, v.www), mat3(2)), Leaf(vec3[2](v.zyx, v.xyz), mat3(v.x))), 1.0);
Tree grow() { return shared_; }
void swap(inout vec2 a, out float b, const in float c) { b = a.x + c; a = a.yx; }

const mat3 turns[2][2] = mat3[][](mat3[](mat3(1), mat3(2)), mat3[](mat3(3), mat3(4)));

void main() {
    color.xyz = turns[i][0][1] + turns[0][i][1] + turns[1][i][2] + turns[i][1][0];
    color = v.xyzw;
    color.wzyx = v;
    color.zx = v.wzyx.yx;
    color.yzw.zy += corners[i];
    color.zyx[i] = v.wx[i];
    color[i]++;
    --color.xw;
    color.x *= (v * 2.0)[i] + (v + 1.0).zy[i] + v.x.xx.y;
    shared_.leaves[i].m[i][1] = grow().leaves[1].p[0].y + grow().leaves[i].m[2].z;
    swap(color.wy, shared_.leaves[i].p[1].z, v.y);
}
