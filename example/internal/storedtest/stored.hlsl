struct Inner {
    uint64_t wide;
    half small;
};

struct Record {
    half first;
    float3 position;
    bool lit;
    uint kind : 4;
    int delta : 7;
    float2x3 by_columns;
    row_major float2x3 by_rows;
    int2x3 whole;
    float1x3 thin;
    Inner inner[2];
    uint16_t grid[2][3];
    [[vk::offset(256)]] float last; // the offset holds only in a block
};

struct Node {
    vk::BufferPointer<Node> next;
    float3 position; // the default layout moves it, so that it stays within 16 bytes
    int depth : 5;
};

struct Far {
    float scale;
    float3x2 basis;
};

struct Push {
    vk::BufferPointer<Node> head;
    uint64_t far;
};

[[vk::push_constant]] Push push;
RWByteAddressBuffer words;
RWStructuredBuffer<float> seen;

[numthreads(1, 1, 1)] void main() {
    Record r = words.Load<Record>(sizeof(Record));
    Node n = push.head.Get().next.Get();
    Far f = vk::RawBufferLoad<Far>(push.far);
    float values[] = {
        r.first, r.position.z, r.lit, r.kind, r.delta, r.by_columns[0][1], r.by_rows[0][1], r.whole[0][1], r.thin[0][2],
        r.inner[1].wide, r.inner[1].small, r.grid[1][0], r.last, n.position.y, n.depth, f.basis[0][1]
    };
    for (int i = 0; i < 16; i++) seen[i] = values[i];
    words.Store<Record>(0, r);
}
