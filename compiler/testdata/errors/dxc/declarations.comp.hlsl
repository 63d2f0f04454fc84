// flags: -V -D -e main -HV 2021
extern static int both;                 // ERROR "both 'extern' and 'static'"
export static int variable;             // ERROR "only a function can be exported"
namespace { export void hidden() {} }   // ERROR "without a name cannot be exported"
typedef static int Stored;              // ERROR "cannot be 'static'"
groupshared Texture2D shared_map;       // ERROR "cannot be or contain a resource"
void qualified() const {}               // ERROR "only a method that is not static can be const"
static int clash;
void clash() {}                         // ERROR "'clash' is already declared in this scope, as another kind"
void again(int a = 1);
void again(int a = 2) {}                // ERROR "already has a default value"
struct Unknown;
void incomplete(Unknown u) {}           // ERROR "'Unknown' is not complete"
void changes(int list[]) { list[0] = 1; } // ERROR "cannot write to the constant 'list'"
void counts(groupshared uint n) {}
static int template;                    // ERROR "'template' is a reserved word"

float loose : packoffset(c0);           // ERROR "only a member of a cbuffer"
cbuffer Placed {
    float2x2 m : packoffset(c0.y);      // ERROR "must start at the component x"
    float3 v : packoffset(c4.z);        // ERROR "does not fit in its register"
    float free;                         // WARNING "'free' should have a packoffset"
};
cbuffer { float nameless; }             // ERROR "has a name before its members"

interface Shape { float size; };        // ERROR "an interface has only methods"
interface Named { int name(); };
struct Twice : Named, Named {};         // ERROR "already has this base"
struct Members {
    int preset = 1;                     // ERROR "cannot have an initializer unless it is static"
    float open[];                       // ERROR "'open' needs a length"
    groupshared int common;             // ERROR "cannot be 'groupshared'"
    struct { int inner; };              // ERROR "without any name is not supported"
    int size;                           // ERROR "'size' is already declared"
    int size() { return preset; }
    static int get() { return preset; } // ERROR "a static method has no object whose 'preset'"
    int get() const { return 1; }       // ERROR "a static method and another"
    uint : 8;                           // ERROR "only bit-fields without names"
};
struct Wide { static uint bits : 3; };  // ERROR "a static member cannot be a bit-field"
struct Operators {
    void operator++() {}                // ERROR "'\\+\\+' cannot be overloaded, since HLSL has no references"
    void operator+=(int n) {}           // ERROR "'\\+=' cannot be overloaded"
    int operator+(int a, int b);        // ERROR "cannot have 3 operands"
    static int operator-(int a);        // ERROR "an operator cannot be static"
    int operator*(int a = 1);           // ERROR "cannot have default arguments"
};
struct Once { static int n; const int fixed; };
int Once::n = 1;
int Once::n = 2;                        // ERROR "already has a value"
enum Large { Far = 0x100000000 };       // ERROR "does not fit in the 32 bits"

template <typename T, typename T> struct Repeated {};   // ERROR "already has a parameter 'T'"
template <typename T = int, typename U> struct Gap {};  // ERROR "needs a default"
template <float F> struct Real {};                      // ERROR "not float"
template <typename T> struct Box {};
template <> struct Box<int> {};
template <> struct Box<int> {};         // ERROR "'Box<int>' is already specialized"

enum class Mode { Off, On };
namespace a { static int value; }
namespace b { static int value; }

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    const int unset;                    // ERROR "'unset' needs an initializer"
    extern int outside;                 // ERROR "only a global variable can be 'extern'"
    Named named;                        // ERROR "an interface has no objects"
    Once once = Once(1);                // ERROR "Once has no constructor"
    once.fixed = 2;                     // ERROR "the const member 'fixed'"
    Mode::On + 1;                       // ERROR "Mode is an enum class"
    Mode::On == 1;                      // ERROR "Mode is an enum class"
    if (Mode::On) {}                    // ERROR "Mode is an enum class"
    switch (Mode::On) { case 1: break; } // ERROR "cannot convert int to Mode"
    float2x2(1, 2, 3, 4)._11_m00;       // ERROR "mixes components"
    this;                               // ERROR "only a method that is not static has a 'this'"
    int list[2], again;
    changes(list);
    again(1);                           // ERROR "'again' is a variable here"
    counts(i);                          // ERROR "no 'counts' takes \\(uint\\)"
    using namespace a;
    using namespace b;
    value;                              // ERROR "could be 'a::value' or 'b::value'"
    [unroll] [loop] while (i) {}        // ERROR "both .unroll. and .loop."
    [unroll(i)] while (i) {}            // ERROR "must be a constant integer"
    [unroll] if (i) {}                  // WARNING "only a loop"
}
