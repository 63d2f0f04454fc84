// Resources within uniform and local structs.
struct Map { Texture2D image; SamplerState state; };

Map maps[2];
Map single;
Texture2D plain;
SamplerState nearest;

float4 look(Map map, float2 uv) { return map.image.Sample(map.state, uv); }

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    Map local = { plain, nearest };
    Map copy = single;
    return look(local, uv) + look(copy, uv) + look(single, uv) + maps[1].image.Sample(maps[0].state, uv);
}
