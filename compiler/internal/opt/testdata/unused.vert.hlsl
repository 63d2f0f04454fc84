// Unused resources and vertex inputs stay, and dead code and its variables go.
// want: Binding 3
// want: Binding 7
// want: Location 1
// lack: OpImageFetch
// lack: Private
[[vk::binding(3)]] Texture2D onlyDeadUse;
[[vk::binding(7)]] cbuffer Unused { float4 tint; };
static float4 scratch;

float4 main(float4 position : POSITION, float2 unused : UV) : SV_Position {
    scratch = onlyDeadUse.Load(int3(0, 0, 0));
    return position;
}
