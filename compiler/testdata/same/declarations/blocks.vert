#version 450
// flags: -V --amb
#extension GL_EXT_scalar_block_layout : enable
struct Light { mat3 basis; vec3 color; float range[2]; };
struct Scene { Light sun; mat2x3 skew; };

layout(row_major) uniform;
uniform ByRows { Scene scene; layout(column_major) Light lamp; } byRows;
layout(column_major) uniform;
layout(std140, align = 32) uniform Aligned { float a; layout(align = 64) vec2 b; layout(offset = 260) float c; float d; };
layout(std140) buffer;
buffer Wide { float values[3]; Light lights[]; } wide[2];
layout(scalar) readonly restrict buffer Tight { vec3 e; dvec2 f; Light g; };
layout(push_constant) uniform Pushed { layout(offset = 32) vec4 late; layout(offset = 0) mat2 early; } pushed;

layout(location = 2) out Located { vec4 h; layout(location = 7) dvec4 i; flat int j; } located;
layout(location = 0, component = 0) out vec2 low;
layout(location = 0, component = 2) out float high;
out gl_PerVertex { invariant vec4 gl_Position; float gl_ClipDistance[2]; };

void main() {
    Light copy = byRows.scene.sun;
    wide[1].lights[2] = byRows.lamp;
    located.h = vec4(copy.basis[1] + g.color + e, a + b.y + c + d) + pushed.late;
    located.i = f.xyxy;
    located.j = wide[0].lights.length();
    low = pushed.early[0];
    high = wide[0].values[1];
    gl_Position = located.h;
    gl_ClipDistance[1] = high;
}
