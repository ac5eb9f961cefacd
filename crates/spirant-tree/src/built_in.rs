//! The meanings that a built-in variable can have.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    Position,
    PointSize,
    ClipDistance,
    CullDistance,
    InvocationId,
    FragCoord,
    FragDepth,
    FragStencilRef,
    SampleMask,
    WorkGroupSize,
}
