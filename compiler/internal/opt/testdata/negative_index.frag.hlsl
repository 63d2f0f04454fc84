// An index that folds to -1 in a branch that guards it at run time.
// want: OpConstant .* 2147483647
StructuredBuffer<float> list;
float4 table[4];

float4 main(float x : X) : SV_Target {
    float local[3] = { x, 1, 2 };
    int none = -1;
    if (x < 0) return local[none] + list[none] + table[none][none];
    return local[x];
}
