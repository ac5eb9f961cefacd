// OpenCL C, "Synchronization Functions", "Legacy Explicit Memory Fence Functions" and "Fences".
//
// Vulkan wants scopes and semantics to be constants, and OpenCL's flags need not be. So each function has one
// instruction or two, which order at least what is asked for.

// OpenCL's flags and scopes, as in `prelude.h`.
enum { CLK_LOCAL_MEM_FENCE = 1, CLK_GLOBAL_MEM_FENCE = 2 };
enum { memory_scope_device = 2, memory_scope_all_devices = 3 };

// SPIR-V's scopes.
enum { DEVICE = 1, WORKGROUP = 2, SUBGROUP = 3 };

// SPIR-V's semantics: AcquireRelease with WorkgroupMemory, and that with UniformMemory and ImageMemory too.
enum { ORDER_LOCAL_MEMORY = 0x108, ORDER_ALL_MEMORY = 0x948 };

// The first scope is that of the work-items that wait, and the second that of those that see their writes.
void barrier(uint flags) {
    if (flags & ~CLK_LOCAL_MEM_FENCE) {
        __spirv(void, ControlBarrier, WORKGROUP, WORKGROUP, ORDER_ALL_MEMORY);
    } else {
        __spirv(void, ControlBarrier, WORKGROUP, WORKGROUP, ORDER_LOCAL_MEMORY);
    }
}

void work_group_barrier(uint flags) { barrier(flags); }

void work_group_barrier(uint flags, uint scope) {
    if (scope == memory_scope_device || scope == memory_scope_all_devices) {
        __spirv(void, ControlBarrier, WORKGROUP, DEVICE, ORDER_ALL_MEMORY);
    } else {
        barrier(flags);
    }
}

void sub_group_barrier(uint flags) { __spirv(void, ControlBarrier, SUBGROUP, WORKGROUP, ORDER_ALL_MEMORY); }
void sub_group_barrier(uint flags, uint scope) { __spirv(void, ControlBarrier, SUBGROUP, DEVICE, ORDER_ALL_MEMORY); }

void mem_fence(uint flags) { __spirv(void, MemoryBarrier, DEVICE, ORDER_ALL_MEMORY); }
void read_mem_fence(uint flags) { mem_fence(flags); }
void write_mem_fence(uint flags) { mem_fence(flags); }
void atomic_work_item_fence(uint flags, uint order, uint scope) { mem_fence(flags); }

// OpenCL C, "Address Space Qualifier Functions".
uint get_fence(void *p) { return to_local(p) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE; }
