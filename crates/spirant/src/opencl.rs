//! OpenCL C to SPIR-V for Vulkan, for hosts that are written for clspv.
//!
//! ```
//! use spirant::opencl::{self, Options};
//!
//! let text = "kernel void scale(global float *data, float factor) { data[get_global_id(0)] *= factor; }";
//! let compiled = opencl::compile("scale.cl", text, &Options::default(), None)?;
//! assert_eq!(compiled.words()[0], 0x0723_0203);
//! # Ok::<(), spirant::Error>(())
//! ```

pub use spirant_opencl::{NarrowStorage, Options, PodPlacement, Standard};
use spirant_source::Pos;

use crate::{Compiled, Diagnostic, Error, Includer, Module, Stage};

/// Compiles a program to one module, with an entry point for each kernel. `path` is what messages call it.
pub fn compile(
    path: &str,
    text: impl AsRef<[u8]>,
    options: &Options,
    includer: Option<&dyn Includer>,
) -> Result<Compiled, Error> {
    let outcome = spirant_opencl::compile(path, spirant_source::decode(text.as_ref()), options, includer);
    let diagnostics = Diagnostic::resolve_all(&outcome.diagnostics, &outcome.names, &outcome.sources);
    let Some(words) = outcome.words else { return Err(Error { diagnostics }) };
    let included = outcome.sources.files().filter(|(_, file)| file.included_at != Pos::NONE);
    Ok(Compiled {
        modules: vec![Module { stage: Stage::Compute, words }],
        warnings: diagnostics,
        included_files: included.map(|(_, file)| file.path.clone()).collect(),
    })
}
