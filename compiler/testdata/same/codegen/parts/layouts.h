struct Inner { bool on; bvec3 mask; mat2x3 m; float tail[2]; };
struct Outer { Inner inner[2]; vec3 p; int n; };
struct Plain { vec2 a[3]; mat3 m; };
layout(std140, binding = 0) uniform U { Outer outer; layout(row_major) Inner turned; bool flags[3]; Plain plain; } u;
layout(std430, binding = 1, row_major) buffer B { Outer outer; layout(offset = 256, align = 32) dvec3 far; Plain plain; bvec2 pair; Inner rest[]; } b;
layout(scalar, binding = 2) restrict writeonly buffer S { vec3 a; Plain plain; mat3 m[2][2]; } s[2];
layout(push_constant) uniform P { layout(offset = 16) vec2 at; bool which; } p;

Plain pick(const Plain first) { return p.which ? first : u.plain; }
Outer fetch() { return u.outer; }

void main() {
    Outer local = fetch();
    b.outer = local;
    b.rest[b.rest.length() - 1].tail = u.turned.tail;
    b.pair = u.turned.mask.zx;
    b.pair.y = u.flags[local.n];
    b.outer.inner[0].mask.xz = b.pair;
    Plain both[2] = Plain[](u.plain, b.plain);
    s[1].plain = pick(b.plain);
    s[0].m[1][0] = both[local.n].m;
    b.outer.n = int(u.plain == b.plain) + int(both[0].a != both[1].a);
}
