#version 450
// A constant or a length that has had an error gives no more.
layout(location = 0) out vec4 color;
const int COUNT = 2.5; // ERROR "cannot initialize 'COUNT'"
const int WIDTH = int(color.x); // ERROR "must be a constant expression"
float weights[COUNT], row[WIDTH];
float none[0]; // ERROR "must be positive"

void main() {
    color.x = weights[1] + row[2] + none[3];
    switch (int(color.x)) {
    case WIDTH: break;
    }
}
