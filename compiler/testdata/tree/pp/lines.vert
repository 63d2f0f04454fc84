#version 450
#define TWICE(x) (x + x)
in float a;
out float b;
void main() {
    b = TWICE(a);
    b = TWICE(
        a
    ) * \
    a;
#line 100 7
    b = a /*
    */ + float(__LINE__ + __FILE__);
}
