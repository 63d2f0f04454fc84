// cube.vert and cube.frag again, as one HLSL file with two entry points.

#define LAMP_COUNT 3

[[vk::constant_id(0)]] const float SHININESS = 32.0;

[[vk::binding(0, 0)]] cbuffer Camera {
    float4x4 view_proj;
    float3 eye;
};

struct Lamp {
    float3 toward;
    float3 color;
};

[[vk::binding(1, 0)]] cbuffer Lighting {
    Lamp lamps[LAMP_COUNT];
    float3 ambient;
    bool highlights;
};

[[vk::push_constant]] cbuffer Placement {
    float4x4 to_world;
    float3x3 normal_to_world;
};

// It shares its binding with its sampler.
[[vk::binding(0, 1)]] Texture2D tile;
[[vk::binding(0, 1)]] SamplerState tile_sampler;

struct Corner {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD; // shadergen:format R16G16_UNORM
};

struct Surface {
    float4 clip : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

struct Pixel {
    float4 color : SV_Target0;
};

Surface VSMain(Corner corner) {
    float4 world = mul(to_world, float4(corner.position, 1.0));
    Surface result;
    result.position = world.xyz;
    result.normal = mul(normal_to_world, corner.normal);
    result.uv = corner.uv;
    result.clip = mul(view_proj, world);
    return result;
}

Pixel PSMain(Surface input) {
    float4 surface = tile.Sample(tile_sampler, input.uv);
    float3 normal = normalize(input.normal);
    float3 to_eye = normalize(eye - input.position);

    float3 sum = surface.rgb * ambient;
    for (int i = 0; i < LAMP_COUNT; i++) {
        Lamp lamp = lamps[i];
        float3 reflected = surface.rgb;
        if (highlights) {
            float3 halfway = normalize(lamp.toward + to_eye);
            reflected += surface.a * pow(max(dot(normal, halfway), 0.0), SHININESS);
        }
        sum += reflected * lamp.color * max(dot(normal, lamp.toward), 0.0);
    }
    Pixel result;
    result.color = float4(sum, 1.0);
    return result;
}
