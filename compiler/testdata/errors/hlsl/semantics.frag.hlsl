struct Input {
    float4 at : SV_Postion;                            // ERROR "the semantic 'SV_POSTION' is not supported"
    int2 near : SV_ClipDistance;                       // ERROR "a clip or cull distance is made of up to 32 floats, not int2"
};

float4 main(Input input) : SV_Target { return input.at; }
