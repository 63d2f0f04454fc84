// flags: --target-env vulkan1.2
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_control_flow_attributes2 : require
layout(location = 0) flat in int n;
layout(location = 0) out float result;

void main() {
    int i;
    [[unroll]] for (i = 0; i < n; i++) result += i;
    [[dependency_length(2), max_iterations(9)]] for (int j = 0; bool more = j < n;) { j += 2; if (!more) continue; }
    [[dont_unroll]] while (i > 0) { if (--i == 3) break; }
    do ; while (i++ < 2);
    [[branch]] if (n == 1) discard; else if (n == 2) { } else return;
    [[flatten]] switch (n) {
    case 0:
    case 1: int local = n; result = local;
    default: break;
    case 2 + 1: { for (;;) break; }
    }
    switch (i++) { }
}
