
// Material NN: parallax mapping, weathering, shadows and lighting.
layout(set = 1, binding = NN) uniform MaterialNN {
    vec4 tint;
    vec2 tiling;
    float depthScale;
    float wear;
    uint flags;
} materialNN;

const int octavesNN = 3 + NN % 3;
const vec2 tapsNN[4] = vec2[](vec2(-0.94, -0.39), vec2(0.94, -0.76), vec2(-0.09, -0.92), vec2(0.34, 0.29));

float hashNN(ivec2 cell) {
    uint h = uint(cell.x) * 374761393u + uint(cell.y) * 668265263u + NNu;
    h = (h ^ (h >> 13)) * 1274126177u;
    return float(h ^ (h >> 16)) / 4294967295.0;
}

float noiseNN(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 f = fract(p);
    vec2 w = f * f * (3.0 - 2.0 * f);
    float bottom = mix(hashNN(cell), hashNN(cell + ivec2(1, 0)), w.x);
    float top = mix(hashNN(cell + ivec2(0, 1)), hashNN(cell + ivec2(1, 1)), w.x);
    return mix(bottom, top, w.y);
}

float turbulenceNN(vec2 p) {
    const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
    float sum = 0.0, amplitude = 0.5;
    for (int i = 0; i < octavesNN; i++) {
        sum += amplitude * noiseNN(p);
        p = turn * p * 2.0 + vec2(scene.time * 0.01);
        amplitude *= 0.5;
    }
    return sum;
}

// Steps along the view ray until it falls below the height field.
vec2 parallaxNN(vec2 uv, vec3 toEye) {
    float steps = mix(24.0, 8.0, abs(toEye.z));
    vec2 stride = toEye.xy / max(toEye.z, 0.05) * materialNN.depthScale / steps;
    float depth = 0.0;
    float height = 1.0 - textureLod(maps, vec3(uv, NN), 0.0).a;
    while (depth < height) {
        uv -= stride;
        depth += 1.0 / steps;
        height = 1.0 - textureLod(maps, vec3(uv, NN), 0.0).a;
    }
    return uv;
}

void weatherNN(inout Surface s, vec2 uv) {
    float amount = smoothstep(0.4, 0.7, turbulenceNN(uv * 8.0) + materialNN.wear - 0.5);
    if (amount <= 0.0) {
        return;
    }
    s.albedo = mix(s.albedo, vec3(0.35, 0.16, 0.07), amount);
    s.roughness = max(s.roughness, 0.9 * amount);
    s.metallic *= 1.0 - amount;
}

Surface surfaceNN(vec3 toEye) {
    vec3 n = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
    vec3 t = normalize(worldTangent.xyz - n * dot(n, worldTangent.xyz));
    mat3 frame = mat3(t, cross(n, t) * worldTangent.w, n);
    vec2 uv = texCoord * materialNN.tiling;
    if ((materialNN.flags & 1u) != 0u) {
        uv = parallaxNN(uv, transpose(frame) * toEye);
    }

    vec4 base = texture(maps, vec3(uv, NN)) * materialNN.tint;
    vec4 detail = texture(maps, vec3(uv, NN + 64));
    if (base.a < 0.1) {
        discard;
    }
    vec3 bump;
    bump.xy = detail.rg * 2.0 - 1.0;
    bump.z = sqrt(SATURATE(1.0 - dot(bump.xy, bump.xy)));

    Surface s = Surface(base.rgb, frame * bump, vec3(0.0), detail.b, detail.a, 1.0);
    s.occlusion = SATURATE(0.5 + bump.z * 0.5);
    if ((materialNN.flags & 2u) != 0u && materialNN.wear > 0.0) {
        weatherNN(s, uv);
    }
    return s;
}

float shadowNN(float slope) {
    float viewDepth = -(scene.view * vec4(worldPosition, 1.0)).z;
    int cascade = 0;
    for (int i = 0; i < 3; ++i) {
        if (viewDepth > scene.cascadeEnds[i]) {
            cascade = i + 1;
        }
    }
    vec4 p = scene.shadowFromWorld[cascade] * vec4(worldPosition, 1.0);
    p.xyz /= p.w;
    vec2 texel = 1.0 / vec2(textureSize(shadowMaps, 0).xy);
    float lit = 0.0;
    for (int i = 0; i < tapsNN.length(); ++i) {
        lit += texture(shadowMaps, vec4(p.xy + tapsNN[i] * texel, cascade, p.z - 0.002 * slope));
    }
    return lit / 4.0;
}

vec3 reflectanceNN(Surface s, vec3 toEye, vec3 toLight) {
    vec3 halfway = normalize(toEye + toLight);
    float nv = max(dot(s.normal, toEye), 1e-4);
    float nl = SATURATE(dot(s.normal, toLight));
    float nh = SATURATE(dot(s.normal, halfway));
    float a2 = SQUARE(s.roughness * s.roughness);

    float distribution = a2 / (PI * SQUARE(nh * nh * (a2 - 1.0) + 1.0));
    float k = SQUARE(s.roughness + 1.0) / 8.0;
    float visibility = 0.25 / ((nv * (1.0 - k) + k) * (nl * (1.0 - k) + k));
    vec3 f0 = mix(vec3(0.04), s.albedo, s.metallic);
    vec3 fresnel = f0 + (1.0 - f0) * pow(1.0 - SATURATE(dot(halfway, toEye)), 5.0);
    vec3 diffuse = (1.0 - fresnel) * (1.0 - s.metallic) * s.albedo / PI;
    return (diffuse + distribution * visibility * fresnel) * nl;
}

float falloffNN(Light light, out vec3 toLight) {
    vec3 offset = light.position.xyz - worldPosition;
    float range = SATURATE(1.0 - length(offset) / light.position.w);
    toLight = normalize(offset);
    switch (light.kind) {
    case 0:
        toLight = -light.direction;
        return shadowNN(1.0 - dot(worldNormal, toLight));
    case 1:
        return range * range;
    default:
        return range * smoothstep(0.8, 0.9, dot(-toLight, light.direction));
    }
}

vec3 shadeNN() {
    vec3 toEye = normalize(scene.eye - worldPosition);
    Surface s = surfaceNN(toEye);
    vec3 color = s.emission;
    for (int i = 0; i < min(scene.lightCount, MAX_LIGHTS); i++) {
        vec3 toLight;
        float falloff = falloffNN(scene.lights[i], toLight);
        if (falloff < 0.001) {
            continue;
        }
        color += reflectanceNN(s, toEye, toLight) * scene.lights[i].color.rgb * scene.lights[i].color.w * falloff;
    }
    float lod = s.roughness * float(textureQueryLevels(environment) - 1);
    vec3 ambient = textureLod(environment, reflect(-toEye, s.normal), lod).rgb;
    return color + ambient * s.albedo * s.occlusion;
}
