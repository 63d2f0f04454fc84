// Functions and loops that legality does not depend on stay as they are.
// want: OpFunctionCall
// want: OpLoopMerge
// lack: ImageGatherExtended
Texture2D map;

float curve(float x) {
    for (int i = 0; i < 3; i++) x = x * x + i;
    return x;
}

float4 main(float2 uv : UV) : SV_Target {
    int2 offset = int2(1, 2);
    return curve(uv.x) * map.Load(int3(uv, 0), offset);
}
