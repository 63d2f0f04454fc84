struct Varyings {
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
};
