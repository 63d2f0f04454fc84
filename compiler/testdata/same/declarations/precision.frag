#version 310 es
precision mediump float;
precision highp sampler3D;
uniform sampler2D low;
uniform sampler3D high;
in vec3 uv;
out vec4 color;
struct Mixed { highp float a; float b; };

void main() {
    Mixed m = Mixed(uv.x, uv.y);
    {
        precision highp float;
        precision highp int;
        float inner = m.a * 2.0;
        int count = int(inner);
        m.b = float(count);
    }
    float outer = m.b * 2.0;
    int count = int(outer);
    color = texture(low, uv.xy) + texture(high, uv) * float(count);
}
