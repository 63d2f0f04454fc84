// flags: -V -D -e main -HV 2021
struct Counter { int n; void next() { n++; } int get() { return n; } };
cbuffer Constants { Counter counter; };
AppendStructuredBuffer<int> back;
ConsumeStructuredBuffer<int> front;
RWStructuredBuffer<int> list;
RWByteAddressBuffer bytes;
Texture2D map;
SamplerComparisonState compare;

float4 main(float2 uv : UV) : SV_Target
{
    back.Append(front.Consume() + counter.get());
    back.Consume();          // ERROR "no method 'Consume'"
    back.IncrementCounter(); // ERROR "no method 'IncrementCounter'"
    front.Append(1);         // ERROR "no method 'Append'"
    list.Append(1);          // ERROR "no method 'Append'"
    back[0] = 1;             // ERROR "cannot be indexed"
    bytes[0] = 1;            // ERROR "cannot be indexed"
    counter.next();          // WARNING "the change is lost"
    map.CalculateLevelOfDetail(compare, uv);
    map.Gather(compare, uv);        // ERROR "needs a SamplerState"
    return map.Sample(compare, uv); // ERROR "needs a SamplerState"
}
