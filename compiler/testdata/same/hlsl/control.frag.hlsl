// Statements and their attributes.
[earlydepthstencil]
float4 main(float4 color : COLOR, int mode : MODE) : SV_Target
{
    [branch] if (color.a < 0.5) discard; else color.a = 1;
    [flatten] if (int twice = mode * 2) color.r += twice;
    [unroll] for (int i = 0, n = 3; i < n; ++i) { if (i == mode) continue; color.g += i; }
    [loop] while (color.b < 4) { color.b *= 2; if (color.b > 3) break; }
    do color.r -= 1; while (color.r > 0);
    for (;;) break;
    switch (mode) {
    case 0:
    case 1:
        color = color.bgra;
        break;
    case 2:
        color *= 2;
    default:
        clip(color.xy);
    }
    mode = (color.x += 1, mode + 1);
    return mode > 2 ? color : -color;
}
