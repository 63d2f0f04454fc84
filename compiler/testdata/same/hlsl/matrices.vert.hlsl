// Matrix order, mul and matrix swizzles.
struct Bone { row_major float3x4 skin; float4x4 bind; };

cbuffer Scene : register(b1, space2) {
    float4x4 view;
    row_major float4x4 projection;
    float3x3 normals;
    Bone bone;
};

#pragma pack_matrix(row_major)
cbuffer Rows { float4x3 wide; column_major float2x4 tall; };

float4 main(float4 at : POSITION, float3 normal : NORMAL) : SV_Position
{
    float4x4 both = mul(view, projection);
    float3x3 m = transpose(normals);
    m._11_22_33 = normal;
    m._m20_m21_m22 = at.xyz;
    m[1].y += m._m01 * determinant(m);
    m = m * 2 + m / m - 1;
    float3 n = mul(m, normal) + mul(normal, (float3x3)view) + mul(bone.skin, at) + mul(at, wide);
    return mul(at, both) + mul(n, bone.bind) + mul(2.0, at) + mul(at, at) + mul(tall, at).xyxy;
}
