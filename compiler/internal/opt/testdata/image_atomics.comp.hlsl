// An atomic operation reaches its image through a parameter, a local, a struct and a static.
// want: (?s)(OpImageTexelPointer.*){4}
// lack: OpVariable .* (Function|Private)
RWTexture2D<uint> counts[2];
RWBuffer<int> total;

struct Target { RWTexture2D<uint> image; uint2 at; };
static RWBuffer<int> current;

void add(RWTexture2D<uint> image, uint2 at) { InterlockedAdd(image[at.xyy], 1); }
void raise(Target t) { InterlockedMax(t.image[t.at], 2); }
void count() { InterlockedAdd(current[0], 3); }

[numthreads(1, 1, 1)]
void main(uint2 id : SV_GroupID) {
    add(counts[id.x], id);
    Target t = { counts[1], id };
    raise(t);
    RWBuffer<int> copy = total;
    InterlockedOr(copy[1], 4);
    current = copy;
    count();
}
