#version 450
// flags: --target-env vulkan1.3
#extension GL_EXT_buffer_reference2 : enable
#extension GL_EXT_long_vector : enable
#extension GL_EXT_spirv_intrinsics : enable
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_NV_cooperative_matrix2 : enable

layout(buffer_reference) buffer Node;
void early(Node n) {
    n + 1;  // ERROR "the size of Node is not known here"
    n += 1; // ERROR "the size of Node is not known here"
    n[1];   // ERROR "the size of Node is not known here"
}
layout(buffer_reference) buffer Node { int value; };
layout(buffer_reference) buffer Open {
    int first[]; // ERROR "'first' needs a length"
    int last[];
};

vector<float, 2000000000> huge; // ERROR "the limit is 16383"
spirv_instruction(id = 65536) void wrapped(); // ERROR "there is no opcode 65536"

float sum(const in float a, const in float b) { return a + b; }
void main() {
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> m;
    coopMatReduceNV(m, m, 1, (1, sum)); // ERROR "no overload fits"
}
