// flags: -V -D -e main --aml --amb
groupshared float total;
float main() : SV_Target {
    return total; // ERROR "'total' is shared by a workgroup, which fragment shaders cannot use"
}
