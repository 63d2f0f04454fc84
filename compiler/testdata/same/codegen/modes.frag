#version 450
// flags: --target-env vulkan1.3
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
layout(sample_interlock_unordered) in;
layout(depth_greater) out float gl_FragDepth;
layout(location = 0, index = 1) out vec4 second;
float private_ = 2.0;
void main() {
    const float steps[3] = float[](0.1, 0.2, 0.7);
    gl_FragDepth = steps[int(gl_FragCoord.x)] * private_ + float(gl_SubGroupLtMaskARB);
    if (gl_HelperInvocation) demote;
    if (gl_FragCoord.y > 1.0) terminateInvocation;
    if (gl_FragCoord.z > 1.0) discard;
}
