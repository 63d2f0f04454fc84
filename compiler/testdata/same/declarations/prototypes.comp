#version 450
layout(binding = 0) buffer B { float x; };
void repeated(float a) { x += a; }
void repeated(vec2 a);
void early() {
    void later(float a);
    void later(vec2 a);
    later(1);
    later(vec2(2));
}
void later(vec2 a) { x -= a.y; }
void later(float a) { x *= a; }
void repeated(vec2 a) { x /= a.x; }
void wide(float a) { x = a; }
void wide(double a) { x = -float(a); }
void main() {
    void repeated(float a);
    repeated(1);
    repeated(vec2(3));
    void wide(double a);
    wide(1);
    early();
}
