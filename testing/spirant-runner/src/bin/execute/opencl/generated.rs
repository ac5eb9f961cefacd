//! Runs a program that a task has generated. Its kernel is `k(global ulong *out, global T *in)`.

use std::fs;
use std::path::PathBuf;

use spirant_runner::Runner;

use super::admission::admit;
use super::call::{Argument, Call, Kind, Range, Results};
use super::{compile, host, platform};
use crate::compare::bits;
use crate::tally::{Step, failure};
use crate::tools::Tools;
use crate::{Options, Result};

pub struct Generated {
    pub text: String,
    pub input: Vec<u8>,
    /// The length of `out`.
    pub outputs: usize,
    pub work_items: u32,
}

impl Generated {
    /// What our module leaves in `out`.
    pub fn run(&self, options: &Options, tools: &Tools, runner: &mut Runner) -> Step<Vec<u64>> {
        let words = self.write(tools).and_then(|path| compile(&path, &[], options, tools));
        let words = words.map_err(failure("does not compile"))?;
        let kernels = admit(&words, "", tools).map_err(failure("is invalid"))?;
        let results = host::launch(&words, &kernels[0], self.call(), runner).map_err(failure("does not run"))?;
        Ok(self.output(&results))
    }

    /// What the first OpenCL platform leaves in `out`.
    pub fn run_on_platform(&self, tools: &Tools) -> Step<Vec<u64>> {
        let results = self.write(tools).and_then(|path| platform::launch(&path, "", vec![self.call()], tools));
        Ok(self.output(&results.map_err(failure("fails on the platform"))?[0]))
    }

    fn write(&self, tools: &Tools) -> Result<PathBuf> {
        let path = tools.scratch().join("generated.cl");
        fs::write(&path, &self.text)?;
        Ok(path)
    }

    fn call(&self) -> Call {
        let buffers = [vec![0; 8 * self.outputs], self.input.clone()];
        Call {
            kernel: "k".into(),
            range: Range { dimensions: 1, global: [self.work_items, 1, 1], local: [1; 3], offset: [0; 3] },
            arguments: (0..).zip(buffers.map(|bytes| Argument { kind: Kind::Buffer, bytes })).collect(),
        }
    }

    fn output(&self, results: &Results) -> Vec<u64> {
        self.call().after(results).arguments[&0].bytes.chunks(8).take(self.outputs).map(bits).collect()
    }
}
