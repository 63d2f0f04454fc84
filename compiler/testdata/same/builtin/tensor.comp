#version 460
// flags: --target-env vulkan1.3
#extension GL_ARM_tensors : require
layout(local_size_x = 1) in;

uniform tensorARM<float, 2> source, target;

void main() {
    uint at[2] = uint[](gl_GlobalInvocationID.x, tensorSizeARM(source, 1) - 1);
    float one, run[4];
    tensorReadARM(source, at, one, gl_TensorOperandsOutOfBoundsValueARM, 0.5);
    tensorReadARM(source, at, run);
    tensorWriteARM(target, at, run, gl_TensorOperandsNonTemporalARM);
    tensorWriteARM(target, at, one);
}
