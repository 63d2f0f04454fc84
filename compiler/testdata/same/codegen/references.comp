#version 460
// flags: --target-env vulkan1.2
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Node;
struct Pair { Node left; vec3 at; float w[3]; };
layout(buffer_reference, std430, buffer_reference_align = 32) buffer Node { int key; Node next; vec4 v; Pair pair; mat3 m; Node kids[2]; float rest[5]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Packed { vec3 p; Pair pair; };
layout(push_constant) uniform P { Node root; Packed packed_; uvec2 halves; uint64_t address; };
Node cursor;

Node step_(Node a, const Node b, restrict Node c) { return a.key > b.key ? a.next : c.kids[1]; }

void main() {
    restrict Node n = step_(root, Node(halves), Node(address));
    cursor = n.next.next + 2;
    n.key++;
    n.v.y += cursor.m[1].z + n.rest[n.key] + n.v[n.key];
    n.v.zx = n.v.xy;
    n.v.wzyx = cursor.v;
    ++n.rest[1];
    n.pair = packed_.pair;
    Pair local = n.pair;
    packed_.pair = local;
    n.pair.w = cursor.pair.w;
    Node(packed_).key = int(uint64_t(n) + uvec2(cursor).y);
}
