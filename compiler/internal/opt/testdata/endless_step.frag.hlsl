// A loop keeps its back edge though its step, once inlined, never ends.
// want: (?s)(OpLoopMerge.*){2}
Texture2D mask;

int step(Texture2D t, int i) {
    for (int k = 0; k < 2; i++) clip(t[int2(i, 0)].a);
    return 1;
}

float4 main(float limit : LIMIT) : SV_Target {
    float sum = 0;
    for (int i = 0; i < limit; i += step(mask, i)) sum += i;
    return sum;
}
