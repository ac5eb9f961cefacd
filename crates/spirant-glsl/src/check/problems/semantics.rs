//! Problems with the memory semantics of an atomic operation or a barrier.

use spirant_source::Name;

use super::Speller;

spirant_source::messages! {
    pub enum SemanticsProblem in "glsl" with Speller<'_>;

    error UnknownSemantics { name: Name }
        classic "'{name}' : Invalid semantics value "
        ours "the semantics have a bit that is no `gl_Semantics` constant"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 64, 3); }";
    error UnknownStorageSemantics { name: Name }
        classic "'{name}' : Invalid storage class semantics value "
        ours "the storage classes have a bit that is no `gl_StorageSemantics` constant"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 1, 2); }";
    error SeveralOrders { name: Name }
        classic "'{name}' : Semantics must not include multiple of gl_SemanticsRelease, gl_SemanticsAcquire, or \
            gl_SemanticsAcquireRelease "
        ours "the semantics can have only one of acquire, release and acquire-release"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 64, 6); }";
    error OrderWithoutStorage { name: Name }
        classic "'{name}' : Storage class semantics must not be zero when used with gl_SemanticsRelease, \
            gl_SemanticsAcquire, or gl_SemanticsAcquireRelease "
        ours "acquiring or releasing needs a storage class"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 0, 2); }";
    error StorageWithoutOrder { name: Name }
        classic "'{name}' : Semantics must be gl_SemanticsRelease, gl_SemanticsAcquire, or gl_SemanticsAcquireRelease \
            when used with non-zero storage class semantics "
        ours "a storage class needs semantics that acquire or release"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 64, 0); }";
    error ArrivalOrder { name: Name }
        classic "'{name}' : Semantics must be gl_SemanticsRelease (optionally with gl_SemanticsMakeAvailable) when \
            used with non-zero storage class semantics "
        ours "arriving at a barrier can only release"
        example "comp GL_KHR_memory_scope_semantics GL_EXT_split_barrier | { controlBarrierArrive(2, 2, 64, 2); }";
    error WaitOrder { name: Name }
        classic "'{name}' : Semantics must be gl_SemanticsAcquire (optionally with gl_SemanticsMakeVisible) when used \
            with non-zero storage class semantics "
        ours "waiting at a barrier can only acquire"
        example "comp GL_KHR_memory_scope_semantics GL_EXT_split_barrier | { controlBarrierWait(2, 2, 64, 4); }";
    error AvailableWithoutRelease { name: Name }
        classic "'{name}' : gl_SemanticsMakeAvailable requires gl_SemanticsRelease or gl_SemanticsAcquireRelease "
        ours "only a release can make writes available"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 64, 0x2002); }";
    error VisibleWithoutAcquire { name: Name }
        classic "'{name}' : gl_SemanticsMakeVisible requires gl_SemanticsAcquire or gl_SemanticsAcquireRelease "
        ours "only an acquire can make writes visible"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 64, 0x4004); }";
    error AcquiringStore { name: Name }
        classic "'{name}' : gl_SemanticsAcquire must not be used with (image) atomic store "
        ours "a store cannot acquire"
        example "comp GL_KHR_memory_scope_semantics | shared int a; void main() { atomicStore(a, 0, 1, 64, 2); }";
    error ReleasingLoad { name: Name }
        classic "'{name}' : gl_SemanticsRelease must not be used with (image) atomic load "
        ours "a load cannot release"
        example "comp GL_KHR_memory_scope_semantics | shared int a; void main() { atomicLoad(a, 1, 64, 4); }";
    error TwoWayLoadOrStore { name: Name }
        classic "'{name}' : gl_SemanticsAcquireRelease must not be used with (image) atomic load/store "
        ours "a load or a store cannot both acquire and release"
        example "comp GL_KHR_memory_scope_semantics | shared int a; void main() { atomicLoad(a, 1, 64, 8); }";
    error UnorderedBarrier { name: Name }
        classic "'{name}' : Semantics must include exactly one of gl_SemanticsRelease, gl_SemanticsAcquire, or \
            gl_SemanticsAcquireRelease when used with memoryBarrier "
        ours "a memory barrier must acquire or release"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 0, 0); }";
    error VolatileBarrier { name: Name }
        classic "'{name}' : gl_SemanticsVolatile must not be used with memoryBarrier or controlBarrier "
        ours "a barrier cannot be volatile"
        example "comp GL_KHR_memory_scope_semantics | { memoryBarrier(1, 64, 0x8002); }";
    error VolatileArrival { name: Name }
        classic "'{name}' : gl_SemanticsVolatile must not be used with controlBarrierArrive "
        ours "a barrier cannot be volatile"
        example "comp GL_KHR_memory_scope_semantics GL_EXT_split_barrier | { controlBarrierArrive(2, 2, 0, 0x8000); }";
    error VolatileWait { name: Name }
        classic "'{name}' : gl_SemanticsVolatile must not be used with controlBarrierWait "
        ours "a barrier cannot be volatile"
        example "comp GL_KHR_memory_scope_semantics GL_EXT_split_barrier | { controlBarrierWait(2, 2, 0, 0x8000); }";
    error UnequalReleases { name: Name }
        classic "'{name}' : semUnequal must not be gl_SemanticsRelease or gl_SemanticsAcquireRelease "
        ours "a comparison that fails cannot release"
        example "comp GL_KHR_memory_scope_semantics | shared int a; void main() { atomicCompSwap(a, 0, 1, 1, 64, 4, \
            64, 4); }";
    error UnequalAcquires { name: Name }
        classic "'{name}' : semUnequal must not be gl_SemanticsAcquire unless semEqual is gl_SemanticsAcquire or \
            gl_SemanticsAcquireRelease "
        ours "a comparison that fails can acquire only if one that succeeds does"
        example "comp GL_KHR_memory_scope_semantics | shared int a; void main() { atomicCompSwap(a, 0, 1, 1, 64, 4, \
            64, 2); }";
    error UnequalMakesVisible { name: Name }
        classic "'{name}' : semUnequal must not include gl_SemanticsMakeVisible unless semEqual also includes \
            gl_SemanticsMakeVisible "
        ours "a comparison that fails can make writes visible only if one that succeeds does"
        example "comp GL_KHR_memory_scope_semantics | shared int a; void main() { atomicCompSwap(a, 0, 1, 1, 64, 2, \
            64, 0x4002); }";
    error UnequalStorage { name: Name }
        classic "'{name}' : semStorageUnequal must not include any option that is not present in semStorageEqual "
        ours "a comparison that fails can order only the storage classes that one that succeeds does"
        example "comp GL_KHR_memory_scope_semantics | shared int a; void main() { atomicCompSwap(a, 0, 1, 1, 64, 2, \
            256, 2); }";
    error HalfVolatile { name: Name }
        classic "'{name}' : semEqual and semUnequal must either both include gl_SemanticsVolatile or neither "
        ours "both semantics must be volatile, or neither"
        example "comp GL_KHR_memory_scope_semantics | shared int a; void main() { atomicCompSwap(a, 0, 1, 1, 0, \
            0x8000, 0, 0); }";
}
