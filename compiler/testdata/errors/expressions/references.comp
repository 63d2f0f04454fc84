#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) readonly buffer Table { float first; float rest[]; };
layout(push_constant) uniform Arguments { Table table; };

void main() {
    table.first = 1; // WARNING "writing it is undefined"
    table = table; // ERROR "it is a uniform"
    table + 1; // ERROR "needs #extension GL_EXT_buffer_reference2" ERROR "does not take Table and int"
    table == table; // ERROR "does not take buffer references"
    table.rest.length(); // ERROR "does not know its length"
}
