//! What a front end has turned on that changes a module, whether or not the code uses it.

bitflags::bitflags! {
    /// Most of these choose between a vendor's SPIR-V and the standard one, or add members to a built-in block.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Features: u32 {
        const MESH_SHADER = 1 << 0;
        const RAY_TRACING = 1 << 1;
        const RAY_TRACING_NV = 1 << 2;
        const RAY_CULL_MASK = 1 << 3;
        const POSITION_FETCH = 1 << 4;
        const INVOCATION_REORDER_NV = 1 << 5;
        const COMPUTE_DERIVATIVES = 1 << 6;
        const STEREO_VIEW_NV = 1 << 7;
        const VIEWPORT_ARRAY_NV = 1 << 8;
        const PER_VIEW_ATTRIBUTES_NV = 1 << 9;
        const SHADING_RATE = 1 << 10;
        const DESCRIPTOR_HEAP = 1 << 11;
        const MATRIX_MAINTENANCE = 1 << 12;
        const GATHER_BIAS_LOD = 1 << 13;
    }
}
