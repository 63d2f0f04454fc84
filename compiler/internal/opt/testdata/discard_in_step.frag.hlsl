// A discard that is inlined into the step of a loop.
// want: OpKill
Texture2D mask;

int step(Texture2D t, int i) {
    if (t.Load(int3(i, 0, 0)).a < 0.5) discard;
    if (i > 4) return 2; else return 1;
}

float4 main() : SV_Target {
    float sum = 0;
    for (int i = 0; i < 9; i += step(mask, i)) sum += i;
    return sum;
}
