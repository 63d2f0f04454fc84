// A resource that is the same on every path that assigns it.
// want: OpImageFetch
Texture2D maps[2];

Texture2D find(int n) {
    for (int i = 0; ; i++) {
        if (i * i > n) return maps[1];
        if (i > 9) return maps[1];
    }
}

float4 main(nointerpolation int n : N) : SV_Target {
    Texture2D t;
    if (n > 0) t = find(n); else t = maps[1];
    return t.Load(int3(0, 0, 0));
}
