#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) flat in nonuniformEXT int i;
layout(location = 1) flat in int j;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform U { vec4 v; } uniforms[];
layout(binding = 1) buffer B { vec4 v; float rest[]; } buffers[];
layout(binding = 2) uniform texture2D textures[];
layout(binding = 3) uniform sampler filtering;
layout(binding = 4) uniform samplerBuffer texels[];
layout(binding = 5, r32f) uniform imageBuffer storage[];
layout(binding = 6, input_attachment_index = 0) uniform subpassInput inputs[];

nonuniformEXT int next(nonuniformEXT int k, out nonuniformEXT int l) { l = k; return k + 1; }

void main() {
    nonuniformEXT int k;
    color = uniforms[i].v.zyxw + uniforms[nonuniformEXT(j)].v[j] + uniforms[next(j, k)].v;
    buffers[i].v.xy += color.zw;
    buffers[i + 1].rest[j]++;
    color += texture(nonuniformEXT(sampler2D(textures[1], filtering)), color.xy);
    color += texelFetch(texels[i], 0) + texelFetch(texels[j], 0) + imageLoad(storage[i], 0) + subpassLoad(inputs[j]);
}
