RWStructuredBuffer<int> o;
bool pure(int x) { int y = x; y++; return y > 0; }
bool stores() { o[0] = 1; return true; }
bool indirect() { return stores(); }
bool changes(inout int x) { return ++x; }
void main()
{
    int i = o[1];
    i = stores() && pure(i) || (i ? mul(float2x2(o[0], 1, 2, 3) * o[1], 1)._11 : 0);
    i = i && indirect();  // WARNING "'&&' evaluates every operand here.*2021"
    i = i || changes(i);  // WARNING "'\\|\\|' evaluates"
    i = o[2] ? i++ : 0;   // WARNING "'\\?:' evaluates"
}
