#include "check.hlsli"

// Some members use the padding that ends an array or matrix. Each float holds its own offset, in words.
struct Inner { float a; float2 b; };
cbuffer Packed : register(b2) {
    float a; float2 b; float c;
    float2 d; float3 e;
    float f;
    float g[2]; float h;
    float2x3 columns; float2 afterColumns;
    row_major float2x3 rows;
    Inner inner[2];
    float2x2 list[2];
};

typedef row_major float2x2 Rows;
struct Element { float2x2 columns; row_major float2x2 rows; Rows named; float3 v; float w; float tail[4]; };
RWStructuredBuffer<Element> elements : register(u1);

float2 firstRow(float2x2 m) { return m[0]; }
void twice(inout float2x2 m) { m *= 2; }

[numthreads(1, 1, 1)]
void main()
{
    uint one = 1 + zero;
    CHECK(a == 0 && b == float2(1, 2) && c == 3 && d == float2(4, 5));
    CHECK(e == float3(8, 9, 10) && f == 11);
    CHECK(g[0] == 12 && g[one] == 16 && h == 17);
    CHECK(columns == float2x3(20, 24, 28, 21, 25, 29) && columns[one][2] == 29 && all(columns._12_21 == float2(24, 21)));
    CHECK(afterColumns == float2(30, 31));
    CHECK(rows == float2x3(32, 33, 34, 36, 37, 38));
    CHECK(mul(rows, float3(1, 0, 0)) == float2(32, 36) && mul(columns, float3(1, 0, 0)) == float2(20, 21));
    CHECK(inner[0].b == float2(41, 42) && inner[one].a == 44);
    CHECK(list[one] == float2x2(56, 60, 57, 61) && all(firstRow(list[0]) == float2(48, 52)));
    float2x2 copy[2] = list;
    CHECK(copy[one][0] == float2(56, 60));

    uint count, stride;
    elements.GetDimensions(count, stride);
    CHECK(count == 3 && stride == 80);
    Element x = elements[one];
    CHECK(x.columns == float2x2(20, 22, 21, 23) && x.rows == float2x2(24, 25, 26, 27));
    CHECK(x.named == float2x2(28, 29, 30, 31));
    CHECK(x.v == float3(32, 33, 34) && x.w == 35 && x.tail[3] == 39);
    x.rows = x.columns;
    elements[0] = x;
    CHECK(elements[0].rows[0] == float2(20, 22) && elements.Load(0).columns[one] == float2(21, 23));
    elements[0].columns[one] = float2(1, 2);
    elements[0].columns._12_21 += 100;
    twice(elements[0].columns);
    CHECK(elements[0].columns == float2x2(40, 244, 202, 4));
    elements[2].v.zx = float2(1, 2);
    elements[2].v[one]++;
    CHECK(elements[2].v == float3(2, 54, 1) && elements[2].w == 55);
}
