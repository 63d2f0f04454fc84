// Splitting and forwarding: resources in structs, beside data that a loop changes.
#include "resources.hlsli"

struct Layer { Texture2D map; SamplerState how; float weight; };
struct Stack { Layer layers[2]; float total; };

float look(Layer layer, uint i) { return layer.weight * layer.map.SampleLevel(layer.how, center(i), 0).r; }
void accumulate(inout Stack s, uint i) { s.total += look(s.layers[0], i) - look(s.layers[1], i); }

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    Stack s;
    s.total = first[i];
    s.layers[0].map = red;
    s.layers[0].how = smooth;
    s.layers[0].weight = 2;
    s.layers[1] = s.layers[0];
    s.layers[1].map = green;
    for (uint n = 0; n < i % 5; n++) {
        accumulate(s, i + n);
        s.layers[1].weight += n;
    }
    first[i] = s.total;
}
