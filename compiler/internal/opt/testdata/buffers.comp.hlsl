// Buffers as parameters, one of them with its counter.
// want: OpAtomicIAdd
// want: OpArrayLength
// lack: OpFunctionCall
RWStructuredBuffer<uint> counts;
AppendStructuredBuffer<uint> lengths;

void count(RWStructuredBuffer<uint> target, AppendStructuredBuffer<uint> log, inout uint i) {
    InterlockedAdd(target[i++], 1);
    uint length, stride;
    target.GetDimensions(length, stride);
    log.Append(length);
}

void twice(uint i) {
    count(counts, lengths, i);
    count(counts, lengths, i);
}

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) { twice(i); }
