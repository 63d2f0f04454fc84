#version 450
// flags: --target-env vulkan1.3
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_float_mxint8 : require
#define EACH(T) { T a = T(0.3), b = T(-1.7), c = T(0.004), d = T(5.9), e = T(470.0), f = T(1e6), g = T(1.0 / 33.0), h = T(0.0234375); }
void main() {
    EACH(float16_t)
    EACH(bfloat16_t)
    EACH(floate5m2_t)
    EACH(floate4m3_t)
    EACH(floate2m1_t)
    EACH(floate3m2_t)
    EACH(floatue8m0_t)
    EACH(floatmxint8_t)
}
