#include "check.hlsli"

template <typename A, typename B> static const bool same = false;
template <typename A> static const bool same<A, A> = true;
template <typename T> static const T third = T(10) / 3;
template <int N> static const int factorial = N * factorial<N - 1>;
template <> static const int factorial<0> = 1;

template <typename T> struct Bare { using type = T; };
template <typename T> struct Bare<const T> { using type = T; };

template <bool B, typename Yes, typename No> struct If { using type = Yes; };
template <typename Yes, typename No> struct If<false, Yes, No> { using type = No; };
template <typename T> struct Broken { typename T::nothing member; };

template <typename T> struct Box;
typedef Box<int> Early;
template <typename T> struct Box { T value; template <typename U> bool operator==(Box<U> other) { return value == other.value; } };
template <> struct Box<bool> { typedef float Only; int get(); };
int Box<bool>::get() { return 9; }
template struct Box<float>;

template <typename T> struct Depth { static const int value = 0; };
template <typename T> struct Depth<Box<T> > { static const int value = 1; };
template <typename T> struct Depth<Box<Box<T> > > { static const int value = 2; };

template <template <typename> class W, typename T> struct Wrapped { W<T> inner; };
template <template <typename> class W, typename T> W<float> asFloat(W<T> w) { W<float> f = { w.value }; return f; }
template <typename T, int N> using Vector = vector<T, N>;
template <typename T, int N> int lanes(Vector<T, N>) { return N; }
template <typename T> T none() { return T(); }
template int none<int>();

// A template sees the functions before it, and none of a base that depends on its parameters.
int which(float) { return 1; }
template <typename T> int callsEarlier(T) { return which(1); }
int which(int) { return 2; }
int level() { return 1; }
template <int N> struct Base { static const int M = N; typedef int type; int level() { return 2; } };
template <int M> struct Derived : Base<M + 1> {
    using typename Base<M + 1>::type;
    type both() { return 100 * M + 10 * level() + this.level(); }
};

template <typename T> struct Outer { static const int n; struct Inner { T value; T get(); }; };
template <typename T> T Outer<T>::Inner::get() { return value; }
template <typename T> const int Outer<T>::n = 1;
template <> const int Outer<float>::n = 7;

[numthreads(1, 1, 1)]
void main()
{
    CHECK((same<int, int> && !same<const int, int> && same<Bare<const int>::type, Bare<int>::type>));
    CHECK(third<int> == 3 && third<float> > 3.3 && factorial<4> == 24);
    If<false, Broken<int>, Early>::type box = { 2 + zero };
    Wrapped<Box, int> wrapped = { box };
    CHECK(asFloat(wrapped.inner) == box && lanes(float3(1, 2, 3)) == 3 && none<Early>().value == 0);
    Box<bool> special;
    CHECK(special.get() == 9 && (Box<bool>::Only)1.5 == 1.5);
    CHECK(Depth<int>::value == 0 && Depth<Early>::value == 1 && Depth<Box<Early> >::value == 2);
    Derived<3> derived;
    CHECK(callsEarlier(0) == 1 && derived.both() == 312);
    Outer<int>::Inner inner = { 4 };
    CHECK(inner.get() == 4 && Outer<int>::n == 1 && Outer<float>::n == 7);
}
