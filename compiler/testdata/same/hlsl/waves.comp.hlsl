// flags: --target-env vulkan1.1
RWStructuredBuffer<uint4> data;

[numthreads(32, 1, 1)]
void main()
{
    uint lane = WaveGetLaneIndex();
    uint4 v = data[lane];
    bool odd = v.x & 1;
    v += WaveActiveSum(v) + WaveActiveProduct(v) + WaveActiveMin(v) + WaveActiveMax(v);
    v += WaveActiveBitAnd(v) + WaveActiveBitOr(v) + WaveActiveBitXor(v) + WaveActiveBallot(odd);
    v += WaveReadLaneFirst(v) + WaveReadLaneAt(v, 3) + QuadReadLaneAt(v, 1);
    v += QuadReadAcrossX(v) + QuadReadAcrossY(v) + QuadReadAcrossDiagonal(v);
    v.x += WaveActiveCountBits(odd) + WavePrefixCountBits(odd) + WaveGetLaneCount();
    if (WaveIsFirstLane() || WaveActiveAnyTrue(odd) || WaveActiveAllTrue(odd) || WaveActiveAllEqual(v.y))
        data[lane] = v;
}
