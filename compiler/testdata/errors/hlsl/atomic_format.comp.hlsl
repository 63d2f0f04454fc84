// flags: -V -D -e main --amb
[[vk::image_format("rgba8ui")]] RWTexture2D<uint> colors;

void count(RWTexture2D<uint> image)
{
    InterlockedAdd(image[int2(0, 0)], 1); // ERROR "needs a texture of one component of 32 or 64 bits"
}

[numthreads(1, 1, 1)]
void main() { count(colors); }
