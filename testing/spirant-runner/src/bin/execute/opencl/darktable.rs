//! Runs darktable's kernels on a small image, and compares what they write with an OpenCL platform's results.
//!
//! Arguments are made up from the types and names in the reflection, so some kernels read or write what they should
//! not. Experiments on the platform alone find those, so a fault of ours cannot excuse itself.

use std::path::Path;

use cl3::{kernel, memory};
use fastrand::Rng;
use spirant_numeric::{Scalar, Value};
use spirant_runner::{Contents, Float, Runner};
use spirant_spirv::ClspvReflection as R;
use spirant_spirv::read::Module;
use spirant_spirv::reflect::{Element, Reflection, ScalarKind, reflect};

use super::admission::admit;
use super::call::{Argument, Call, Image, Kind, Range, Results};
use super::number::number_type;
use super::reflection::{Kernel, Record};
use super::{compile, host, platform, sources};
use crate::compare::{Agreement, compare_contents};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::{Options, Result};

/// The width and height of each image and of the range.
const SIDE: u32 = 16;
const GROUP_SIDE: u32 = 4;
const BUFFER_BYTES: usize = 32 << 10;
const LOCAL_BYTES: usize = 8 << 10;

/// The integer arguments whose names end so. All others are 1.
const INTEGERS: [(&[&str], u32); 4] = [
    (&["width", "height", "wd", "ht", "w"], SIDE),
    (&["blocksize"], GROUP_SIDE),
    (&["level"], 2),
    (&["filters"], 0x9494_9494),
];

/// What is changed about a launch.
#[derive(Clone, Copy, PartialEq)]
enum Experiment {
    Nothing,
    /// Each buffer is twice as long.
    Longer,
    /// Each float is larger by a few units in the last place.
    Nudged,
}

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    for path in sources(options)? {
        let file = path.file_name().unwrap_or_default().display();
        let program = Program::build(&path, options, tools).map_err(|error| format!("{file}: {error}"))?;
        for kernel in &program.kernels {
            tally.case(&format!("{file}, {}", kernel.name), || program.check(kernel, tools, runner));
        }
    }
    tally.finish()
}

struct Program<'a> {
    source: &'a Path,
    words: Vec<u32>,
    kernels: Vec<Kernel>,
    reflection: Reflection,
}

impl<'a> Program<'a> {
    fn build(source: &'a Path, options: &Options, tools: &Tools) -> Result<Self> {
        let words = compile(source, &["-cl-kernel-arg-info"], options, tools)?;
        Ok(Self {
            source,
            kernels: admit(&words, "", tools)?,
            reflection: reflect(&Module::from_words(&words)?)?,
            words,
        })
    }

    fn check(&self, kernel: &Kernel, tools: &Tools, runner: &mut Runner) -> Step<Verdict> {
        let left_out = |category, detail: String| Outcome::LeftOut.because(category, detail);
        let calls = [Experiment::Nothing, Experiment::Longer, Experiment::Nudged].map(|it| self.call(kernel, it));
        let theirs = platform::launch(self.source, "", calls.to_vec(), tools)
            .map_err(|error| left_out("fails on the platform", error.to_string()))?;
        let [call, ..] = calls;
        let expected = call.clone().after(&theirs[0]);
        let compare = |results: &Results| self.compare(kernel, &call, &expected, results);
        if let Agreement::Different(how) = compare(&theirs[1]) {
            return Err(left_out("reads memory that it was not given", how));
        }
        if let Agreement::Different(how) = compare(&theirs[2]) {
            return Err(left_out("magnifies rounding errors", how));
        }
        if call.arguments == expected.arguments {
            return Err(left_out("writes nothing", String::new()));
        }
        let ours = host::launch(&self.words, kernel, call.clone(), runner).map_err(failure("does not run"))?;
        match compare(&ours) {
            Agreement::Exact => Ok(Outcome::Passed.because("bit for bit", "")),
            Agreement::Rounded => Ok(Outcome::Passed.because("up to rounding", "")),
            Agreement::Different(how) => Err(Outcome::Failed.because("gives other results", how)),
        }
    }

    fn compare(&self, kernel: &Kernel, call: &Call, expected: &Call, results: &Results) -> Agreement {
        let found = call.clone().after(results);
        let agreement = |parameter: Parameter<'_>| {
            let [wanted, found] = [expected, &found].map(|call| &call.arguments[&parameter.ordinal].bytes);
            let offsets = (0..wanted.len()).step_by(4).filter(|_| parameter.scalar == Scalar::F32);
            let floats = offsets.map(|offset| Float { offset, size: 4 }).collect();
            match compare_contents(
                &Contents { bytes: wanted.clone(), floats, is_changed: true },
                &found[..wanted.len()],
            ) {
                Agreement::Different(how) => Agreement::Different(format!("{} {how}", parameter.name)),
                agreement => agreement,
            }
        };
        self.parameters(kernel).map(agreement).max().unwrap_or(Agreement::Exact)
    }

    fn call(&self, kernel: &Kernel, experiment: Experiment) -> Call {
        let local = kernel.required_size().unwrap_or([GROUP_SIDE, GROUP_SIDE, 1]);
        Call {
            kernel: kernel.name.clone(),
            range: Range { dimensions: 2, global: [SIDE, SIDE, 1], local, offset: [0; 3] },
            arguments: self.parameters(kernel).map(|it| (it.ordinal, it.argument(experiment))).collect(),
        }
    }

    fn parameters<'b>(&self, kernel: &'b Kernel) -> impl Iterator<Item = Parameter<'b>> {
        let entry = self.reflection.entry_points.iter().position(|entry| entry.name == kernel.name);
        kernel.records.iter().filter_map(move |record| {
            let ([name, ty], &[ordinal, .., space, _, _]) = (&record.texts[..], &record.numbers[..]) else {
                return None;
            };
            let named = ty.split(|c: char| !c.is_alphanumeric() && c != '_').find_map(number_type);
            let (kind, scalar, size) = match record.kind {
                R::ArgumentSampledImage | R::ArgumentStorageImage => {
                    let (scalar, data_type) = self.texel_type(entry?, record);
                    let (object_type, channel_order) = (memory::CL_MEM_OBJECT_IMAGE2D, memory::CL_RGBA);
                    let image = Image { object_type, channel_order, data_type, size: [SIDE, SIDE, 1] };
                    (Kind::Image(image), scalar, 16 * (SIDE * SIDE) as usize)
                }
                // What is not a number is an enumeration here, and a struct in a buffer.
                _ if space == kernel::CL_KERNEL_ARG_ADDRESS_PRIVATE => {
                    let (scalar, lanes) = named.unwrap_or((Scalar::I32, 1));
                    (Kind::Value, scalar, scalar.bytes() as usize * lanes.next_power_of_two())
                }
                _ => {
                    let size = if record.kind == R::ArgumentWorkgroup { LOCAL_BYTES } else { BUFFER_BYTES };
                    (Kind::Buffer, named.map_or(Scalar::F32, |it| it.0), size)
                }
            };
            Some(Parameter { ordinal, name, kind, scalar, size })
        })
    }

    /// An image's type does not say what it holds, but the variable that stands for it does.
    fn texel_type(&self, entry: usize, record: &Record) -> (Scalar, u32) {
        let mut bindings = self.reflection.bindings.iter().filter(|it| it.used_by.contains(&entry));
        match bindings.find(|it| [it.set, it.binding] == record.numbers[1..3]).map(|it| it.ty.element) {
            Some(Element::Image { scalar: ScalarKind::Uint, .. }) => (Scalar::U32, memory::CL_UNSIGNED_INT32),
            Some(Element::Image { scalar: ScalarKind::Int, .. }) => (Scalar::I32, memory::CL_SIGNED_INT32),
            _ => (Scalar::F32, memory::CL_FLOAT),
        }
    }
}

struct Parameter<'a> {
    ordinal: u32,
    name: &'a str,
    kind: Kind,
    scalar: Scalar,
    /// In bytes.
    size: usize,
}

impl Parameter<'_> {
    /// Floats are between 0.1 and 1, and integers in memory go round from 0 to 2, as the colors of a sensor do.
    fn argument(&self, experiment: Experiment) -> Argument {
        let mut rng = Rng::with_seed(self.ordinal.into());
        let nudge = if experiment == Experiment::Nudged { 4 } else { 0 };
        let row = INTEGERS.iter().find(|row| row.0.iter().any(|end| self.name.ends_with(end)));
        let bits = |index: u64| match self.kind {
            _ if self.scalar.is_float() => Value::float(self.scalar, 0.1 + 0.9 * rng.f64()).encoding() + nudge,
            Kind::Value => row.map_or(1, |row| row.1.into()),
            _ => index % 3,
        };
        let bytes = (0..).map(bits).flat_map(|bits| bits.to_le_bytes().into_iter().take(self.scalar.bytes() as usize));
        let is_longer = experiment == Experiment::Longer && self.kind == Kind::Buffer;
        Argument { kind: self.kind, bytes: bytes.take(self.size << u8::from(is_longer)).collect() }
    }
}
