// flags: -V -D -e main --amb
[[vk::image_format("r32i")]] RWTexture2D<uint> signs;

[numthreads(1, 1, 1)]
void main() { signs[int2(0, 0)] = 1; } // ERROR "the format r32i does not suit"
