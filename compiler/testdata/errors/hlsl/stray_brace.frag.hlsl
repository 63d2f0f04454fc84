void early(int n)
{
    if (n) n++; }
    return;                                     // ERROR "expected a type, found 'return'"
    n = 1;
}

void later() { int a = ; }                      // ERROR "expected an expression"
