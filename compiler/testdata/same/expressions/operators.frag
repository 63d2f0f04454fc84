#version 450
// Every operator, on each shape that it takes.
layout(location = 0) in vec4 v;
layout(location = 1) flat in ivec3 i;
layout(location = 2) flat in uvec2 u;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Matrices { mat4 m; mat2x3 tall; mat3x2 wide; dmat2 d; };

void main() {
    float f = v.x;
    color = v + f - f * v / v + (f - v) / f;
    color += m * v + v * m + (m * m)[1] + (m * f)[0] + (f / m)[2] + (m - 1)[3];
    color.xyz -= tall * v.xy + v.xy * wide + (tall * wide)[0];
    color *= m;
    color *= f;
    color.wx /= v.yz;
    mat4 n = -m;
    n *= m;
    n *= 2;
    n += f;
    n++;
    ivec3 j = (i % 3 << i.x >> u.y) & ~i | 7 ^ i;
    j <<= u.x;
    j >>= i;
    j %= 5;
    j &= i;
    j |= 2;
    j ^= --j.zyx;
    uvec2 k = u;
    k = k++.yx;
    bool b = f < 1 && j == i || k != u ^^ !(m == n) && d[0].x >= f;
    color += b ? v : f > 0 ? -v : (j.x++, +v);
}
