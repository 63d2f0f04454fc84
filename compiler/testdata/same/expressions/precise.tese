#version 450
layout(triangles) in;
layout(location = 0) in vec3 corners[];
layout(location = 0) out vec3 loose;
struct Point { vec3 at; float weight; };

precise float blend(float a, float b) { float sum = a * b; return sum + a; }

void main() {
    vec3 first = corners[0] * gl_TessCoord.x;
    Point p = Point(first + corners[1] * gl_TessCoord.y, gl_TessCoord.z * 2.0 + 1.0);
    loose = corners[2] * p.weight + 1.0;
    precise vec3 exact = p.at * dot(p.at, first);
    exact -= corners[2] * blend(gl_TessCoord.z, 0.5);
    gl_Position = vec4(exact, 1);
}
