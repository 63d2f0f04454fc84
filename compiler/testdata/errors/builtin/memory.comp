#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 1) in;
shared uint count;
shared float total;
shared uint64_t wide;
const int device = gl_ScopeDevice, inShared = gl_StorageSemanticsShared;

void main() {
    uint local;
    atomicAdd(local, 1); // ERROR "in a buffer or in shared memory"
    atomicAdd(total, 1.0); // ERROR "GL_EXT_shader_atomic_float"
    atomicMin(total, 1.0); // ERROR "GL_EXT_shader_atomic_float2"
    atomicOr(wide, 1ul); // ERROR "GL_EXT_shader_atomic_int64"
    atomicLoad(count, device, inShared, gl_SemanticsAcquire);
    atomicLoad(count, device, inShared, gl_SemanticsRelease); // ERROR "a load cannot release"
    atomicStore(count, 1u, device, inShared, gl_SemanticsAcquireRelease); // ERROR "a store cannot acquire"
    atomicAdd(count, 1, device, gl_SemanticsAcquire, inShared); // ERROR "gl_Semantics constants"
    atomicAdd(count, 1, device, 0, gl_SemanticsRelease); // ERROR "need storage semantics"
    atomicAdd(count, 1, device, inShared, int(local)); // ERROR "must be constant"
    atomicCompSwap(count, 1, 2, device, 0, 0, inShared, gl_SemanticsAcquire); // ERROR "cannot be stronger"
    memoryBarrier(device, 0, 0); // ERROR "need one of acquire"
    controlBarrier(device, device, inShared, gl_SemanticsAcquire | gl_SemanticsMakeAvailable); // ERROR "needs semantics that release"
}
