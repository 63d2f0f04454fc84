#version 450
#extension GL_EXT_buffer_reference : require
// Values that flow back into what holds them.
struct Pair { float a[2]; float b; };
layout(buffer_reference) buffer Link;
layout(buffer_reference) buffer Link { Link next; float value; };
layout(push_constant) uniform Arguments { Link head; };

Pair make(float x) { return Pair(float[](x, x), x); }

void main() {
    Pair p = make(1);
    p = make(p.a[0] * 2 + 1);
    Link link = head;
    link = link.next;
    precise float sum = p.b * 3 + link.value;
}
