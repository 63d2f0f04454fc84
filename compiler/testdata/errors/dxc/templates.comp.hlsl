// flags: -V -D -e main -HV 2021
template <typename T> T larger(T a, T b) { return a > b ? a : b; }
template <typename T> T make() { return 0; }
template <typename T> float second(T v) { return v.y; } // ERROR "not a swizzle of float(.|\n)*in 'second<float>', which is used here"
template <int N> struct Positive { static_assert(N > 0, "N is too small"); }; // ERROR "static_assert failed: N is too small"
template <typename T> struct Box { T value; };
Box<int> early() { return (Box<int>)0; }
template <> struct Box<int> { uint value; }; // ERROR "specialization comes after a use of 'Box<int>'"

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    larger(1.5f, i); // ERROR "no 'larger' takes \\(float, uint\\)(.|\n)*no arguments that suit"
    make();          // ERROR "no 'make' takes"
    second(1.0f);
    Positive<0> p;
    Box<float> b = early(); // ERROR "cannot convert Box<int> to Box<float>"
    Positive<i> q;          // ERROR "must be a constant integer"
}
