//! `spv_target_env`, and the context that holds one.

use std::ffi::{CStr, c_char};

use spirant::spirv::{Api, TargetEnv};

use crate::foreign::{Out, Text, put, row};

/// The name and the description of each. WebGPU's has been withdrawn.
const ENVIRONMENTS: [(&str, &CStr); 27] = [
    ("spv1.0", c"SPIR-V 1.0"),
    ("vulkan1.0", c"SPIR-V 1.0 (under Vulkan 1.0 semantics)"),
    ("spv1.1", c"SPIR-V 1.1"),
    ("opencl2.1", c"SPIR-V 1.0 (under OpenCL 2.1 Full Profile semantics)"),
    ("opencl2.2", c"SPIR-V 1.2 (under OpenCL 2.2 Full Profile semantics)"),
    ("opengl4.0", c"SPIR-V 1.0 (under OpenGL 4.0 semantics)"),
    ("opengl4.1", c"SPIR-V 1.0 (under OpenGL 4.1 semantics)"),
    ("opengl4.2", c"SPIR-V 1.0 (under OpenGL 4.2 semantics)"),
    ("opengl4.3", c"SPIR-V 1.0 (under OpenGL 4.3 semantics)"),
    ("opengl4.5", c"SPIR-V 1.0 (under OpenGL 4.5 semantics)"),
    ("spv1.2", c"SPIR-V 1.2"),
    ("opencl1.2", c"SPIR-V 1.0 (under OpenCL 1.2 Full Profile semantics)"),
    ("opencl1.2embedded", c"SPIR-V 1.0 (under OpenCL 1.2 Embedded Profile semantics)"),
    ("opencl2.0", c"SPIR-V 1.0 (under OpenCL 2.0 Full Profile semantics)"),
    ("opencl2.0embedded", c"SPIR-V 1.0 (under OpenCL 2.0 Embedded Profile semantics)"),
    ("opencl2.1embedded", c"SPIR-V 1.0 (under OpenCL 2.1 Embedded Profile semantics)"),
    ("opencl2.2embedded", c"SPIR-V 1.2 (under OpenCL 2.2 Embedded Profile semantics)"),
    ("spv1.3", c"SPIR-V 1.3"),
    ("vulkan1.1", c"SPIR-V 1.3 (under Vulkan 1.1 semantics)"),
    ("webgpu0", c""),
    ("spv1.4", c"SPIR-V 1.4"),
    ("vulkan1.1spv1.4", c"SPIR-V 1.4 (under Vulkan 1.1 semantics)"),
    ("spv1.5", c"SPIR-V 1.5"),
    ("vulkan1.2", c"SPIR-V 1.5 (under Vulkan 1.2 semantics)"),
    ("spv1.6", c"SPIR-V 1.6"),
    ("vulkan1.3", c"SPIR-V 1.6 (under Vulkan 1.3 semantics)"),
    ("vulkan1.4", c"SPIR-V 1.6 (under Vulkan 1.4 semantics)"),
];

/// `spv_context_t`.
pub type Context = TargetEnv;

pub fn environment(enumerator: u32) -> Option<TargetEnv> {
    TargetEnv::parse(row(&ENVIRONMENTS, enumerator)?.0)
}

/// Each that is known, with its enumerator and its name.
fn known() -> impl Iterator<Item = (u32, &'static str, TargetEnv)> {
    (0..).zip(ENVIRONMENTS).filter_map(|(number, (name, _))| Some((number, name, TargetEnv::parse(name)?)))
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn spvContextCreate(enumerator: u32) -> Option<Box<Context>> {
    environment(enumerator).map(Box::new)
}

#[unsafe(no_mangle)]
extern "C" fn spvContextDestroy(_: Option<Box<Context>>) {}

#[unsafe(no_mangle)]
extern "C" fn spvTargetEnvDescription(enumerator: u32) -> *const c_char {
    row(&ENVIRONMENTS, enumerator).map_or(c"", |row| row.1).as_ptr()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spvParseTargetEnv(text: Text, out: Out<'_, u32>) -> bool {
    let text = unsafe { text.read() }.unwrap_or_default();
    let found = known().filter(|(_, name, _)| text.starts_with(name)).max_by_key(|(_, name, _)| name.len());
    put(out, found.map_or(0, |(enumerator, ..)| enumerator));
    found.is_some()
}

#[unsafe(no_mangle)]
extern "C" fn spvParseVulkanEnv(vulkan: u32, spirv: u32, out: Out<'_, u32>) -> bool {
    let has_both = |TargetEnv { api, version, .. }| {
        let Api::Vulkan(major, minor) = api else { return false };
        vulkan <= u32::from(major) << 22 | u32::from(minor) << 12 && spirv <= version.0
    };
    let found = known().find(|&(.., environment)| has_both(environment));
    found.map(|(enumerator, ..)| put(out, enumerator)).is_some()
}
