// flags: -V -D -e main -HV 2021
union Bits { int i; float f; };         // ERROR "HLSL has no 'union'"
class Open { public: int a; };          // ERROR "HLSL has no 'public'"
struct Gone { ~Gone() {} };             // ERROR "HLSL has no destructors"
struct Arrow { int a; int get() { return this->a; } }; // ERROR "HLSL has no '->'"
constexpr int fixed = 1;                // ERROR "use 'static const'"
void any_number(...) {}                 // ERROR "no variadic functions"
_Pragma("pack_matrix(row_major)");      // ERROR "use #pragma"

[numthreads(1, 1, 1)]
void main()
{
    int list[2] = { 1, 2 };
    static_cast<int>(1.5);              // ERROR "HLSL has no 'static_cast'"
    int *pointer;                       // ERROR "HLSL has no pointers or references"
    long wide;                          // ERROR "HLSL has no 'long'"
    for (int item : list) {}            // ERROR "no range-based for loops"
    decltype(list) copy;                // ERROR "HLSL has no 'decltype'"
    goto end;                           // ERROR "HLSL has no 'goto'"
}
