//! Runs a compute module, or a fragment module into a small image, on a Vulkan 1.3 device. It exists for tests.
//!
//! Every resource is bound from the module's reflection. The caller gives the contents that it cares about, a seed
//! fills the rest, and all that the shader can write comes back. The driver is loaded at run time in a child
//! process, so a crash or a hang costs one call.
//!
//! ```no_run
//! use spirant_runner::{Inputs, Place, Runner, Shader};
//!
//! // The program that `command` starts calls `spirant_runner::serve()`.
//! # fn test(command: std::process::Command, words: Vec<u32>) -> Result<(), spirant_runner::Failure> {
//! let mut runner = Runner::new(command)?;
//! let buffer = Place::Binding { set: 0, binding: 0, element: 0 };
//! let inputs = Inputs { contents: [(buffer, vec![0; 256])].into(), groups: [4, 1, 1], ..Inputs::default() };
//! let outputs = runner.run(&Shader::new(words), &[inputs])?;
//! println!("{:?}", outputs[0][&buffer].bytes);
//! # Ok(()) }
//! ```

mod job;
mod plan;
mod process;
pub mod scene;
#[allow(unsafe_code)]
mod vulkan;

pub use job::{
    AddedBuffer, Addressing, Contents, Failure, Float, ImageLayout, Inputs, Outputs, Place, Reference, Sampler, Shader,
};
pub use process::{Runner, Worker, serve};
