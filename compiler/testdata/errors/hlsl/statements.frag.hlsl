void nothing() { return 1; }          // ERROR "'nothing' is void"
float something() { return; }         // ERROR "'something' must return a float"
float forgotten() { }                 // ERROR "'forgotten' must return a float"

float4 main(float4 color : COLOR, int mode : MODE) : SV_Target
{
    if (color > 0) mode = 1;          // ERROR "reduce this bool4 with any\\(\\) or all\\(\\)"
    break;                            // ERROR "'break' must be inside a loop or a switch"
    switch (mode) {
        mode = 2;                     // ERROR "never run"
    case 1:
        continue;                     // ERROR "'continue' must be inside a loop"
    case 1u:                          // ERROR "already has this label"
    case mode:                        // ERROR "a case label must be a constant integer"
    default:
    default:                          // ERROR "already has this label"
        break;
    }
    switch (color.x) { }              // ERROR "a switch works on int or uint, not float"
    float mode;                       // ERROR "'mode' is already declared"
    return color
}                                     // ERROR "expected ';', found '}'"
