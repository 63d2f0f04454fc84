// flags: --target-env vulkan1.2
#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference, buffer_reference_align = 8) buffer Cell { float value; int tag; uint spare; };
layout(buffer_reference) buffer Words { uint words[]; };
layout(push_constant) uniform Arguments { Cell first; uvec2 raw; int step; };

void main() {
    Cell cell = first + step;
    cell -= 2u;
    cell[3].value = (1 + cell).tag + int(cell - first);
    Words(cell).words[step] = uvec2(Cell(uint64_t(Words(raw)) + 8)).y;
}
