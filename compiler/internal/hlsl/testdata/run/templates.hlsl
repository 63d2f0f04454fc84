#include "check.hlsli"

template <typename T> T square(T x) { return x * x; }
template <> int square<int>(int x) { return -x * x; }
template <typename T, int N> T total(T values[N]) { T sum = 0; for (int i = 0; i < N; i++) sum += values[i]; return sum; }
template <typename T, int N> int lanes(vector<T, N> v) { return N; }
template <typename T, int R, int C> int lanes(matrix<T, R, C> m) { return 10 * R + C; }
template <typename T> int lanes(T other) { return 0; }
int lanes(uint) { return -1; }
template <typename To = uint, typename From> To as(From x) { return (To)x; }
template <typename T> T later(T x);
float early() { return later(2.0); }
template <typename U> U later(U y) { return y + 1; }
template <typename T> T first(RWStructuredBuffer<T> list) { return list[1]; }
template <typename T> void swap(inout T a, inout T b) { T c = a; a = b; b = c; }

template <uint N> struct Factorial { static const uint value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const uint value = 1; };
template <int N> int power(int x) { return x * power<N - 1>(x); }
template <> int power<0>(int x) { return 1; }

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <bool B, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using type = T; };
template <typename T> typename EnableIf<Same<T, float>::value, int>::type kind(T) { return 1; }
template <typename T> typename EnableIf<!Same<T, float>::value, int>::type kind(T) { return 2; }
template <typename T> struct Scalar { typedef T type; enum { count = 1 }; };
template <typename T, int N> struct Scalar<vector<T, N> > { typedef T type; enum { count = N }; };
template <typename T, int N> struct Scalar<T[N]> { typedef T type; enum { count = 100 + N }; };
template <typename T> using Pair = vector<T, 2>;

template <typename T, int N = 2> struct Stack {
    T items[N];
    int size;
    static int pushes;
    void push(T item) { items[size++] = item; pushes++; }
    T top();
    T never() { return items[0].nothing; }
    template <typename U> U topAs() { return U(top()); }
    template <typename U> U plus(U x);
    Stack copy() { Stack other = this; return other; }
};
template <typename T, int N> T Stack<T, N>::top() { return items[size - 1]; }
template <typename T, int N> template <typename U> U Stack<T, N>::plus(U x) { return top() + x; }
template <typename T, int N> int Stack<T, N>::pushes = 10;
template <typename T, int N> int capacity(Stack<T, N> s) { return N; }

template <typename T> struct Counted : Stack<T> { int extra; };
template <typename T> int viaMember(T s) { return s.template topAs<int>(); }

[[vk::binding(1)]] RWStructuredBuffer<float> values;

static_assert(Factorial<4>::value == 24, "at compile time");

[numthreads(1, 1, 1)]
void main()
{
    int T = 7; // no local is visible in an instance
    CHECK(square(1.5 + zero) == 2.25);
    CHECK(square(3) == -9 && square<uint>(3) == 9);
    CHECK(square(float2(2, 3)) == float2(4, 9));
    int list[3] = { 1, 2, 3 };
    CHECK(total(list) == 6);
    CHECK(lanes(float3(1, 2, 3)) == 3 && lanes((int2x3)0) == 23 && lanes(1.0f) == 0 && lanes(zero) == -1);
    CHECK(as(2.5) == 2 && as<float>(3) / 2 == 1.5);
    CHECK(early() == 3);
    CHECK(first(values) == 1);
    swap(list[0], list[2]);
    CHECK(list[0] == 3 && list[2] == 1);
    CHECK(Factorial<5>::value == 120 && power<5>(2) == 32);
    CHECK((Same<int, int>::value && !Same<int, uint>::value && !Same<half, float>::value && Same<Pair<int>, int2>::value));
    CHECK(kind(1.0f) == 1 && kind(1) == 2);
    CHECK(Scalar<float>::count == 1 && Scalar<int3>::count == 3 && Scalar<float[4]>::count == 104);
    Scalar<uint4>::type wrapped = -1;
    CHECK(wrapped > 0);

    Stack<float, (8 >> 1)> s = (Stack<float, 4>)0;
    s.push(1.5);
    s.push(2.5);
    CHECK(s.top() == 2.5 && s.topAs<int>() == 2 && viaMember(s) == 2 && s.plus(1.0) == 3.5 && s.copy().size == 2 && capacity(s) == 4);
    CHECK((Stack<float, 4>::pushes == 12 && Stack<int>::pushes == 10));
    Stack<Pair<int>> pairs = { 1, 2, 3, 4, 2 };
    CHECK(pairs.top() == int2(3, 4));
    Counted<int> c = (Counted<int>)0;
    c.push(T);
    CHECK(c.top() == 7 && capacity(c) == 2);
    auto sum = pairs.top() + 0.5;
    CHECK(sum.y == 4.5);
}
