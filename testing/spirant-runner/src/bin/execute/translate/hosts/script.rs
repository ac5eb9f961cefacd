//! Hosts that are programs in `xtask/hosts`. Each says what its device is, and then answers jobs, in frames of JSON.

use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use spirant_runner::Worker;
use spirant_spirv::read::Module;
use spirant_spirv::reflect::ScalarKind;
use spirant_spirv::{BuiltIn, Decoration, Op};

use super::{Answer, Fault, Host};
use crate::tally::Outcome;
use crate::tools::Tools;
use crate::translate::job::{Job, Stage};
use crate::translate::report::{Translation, translate};
use crate::translate::vertex::pass_through;
use crate::{Options, Result};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../xtask/hosts");
const MOST_ATTRIBUTES: usize = 16;
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub struct Script {
    command: Command,
    /// What takes Vulkan's clip space to that of the host's API.
    clip_flag: &'static str,
    worker: Option<Worker>,
}

#[derive(Serialize)]
struct Question<'a> {
    job: &'a Job<'a>,
    source: String,
    drawing: Option<Drawing>,
}

#[derive(Serialize)]
struct Drawing {
    vertex: Translation,
    attributes: Vec<Attribute>,
    has_second_source: bool,
}

#[derive(Serialize)]
struct Attribute {
    scalar: &'static str,
    count: u32,
    words: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    /// For each run, what each writable memory holds, and nothing for the others.
    Contents(Vec<Vec<Bytes>>),
    Refused(String),
    Unsupported(String),
    Broken(String),
}

#[derive(Deserialize)]
struct Bytes(#[serde(with = "hex")] Vec<u8>);

impl Script {
    pub fn opengl(options: &Options) -> Result<Self> {
        let mut command = Command::new("python3");
        command.args(["-B", "-m", "opengl"]).env("MESA_SHADER_CACHE_DISABLE", "true");
        Self::start(command, "--fix-clip-space", options)
    }

    pub fn webgpu(options: &Options) -> Result<Self> {
        let mut command = Command::new("node");
        command.arg("webgpu/main.mjs");
        Self::start(command, "--flip-y", options)
    }

    /// Clang compiles the text against a stand-in for Metal's library, and the processor runs it.
    pub fn metal(options: &Options) -> Result<Self> {
        let mut command = Command::new("python3");
        command.args(["-B", "-m", "metal", "serve"]);
        Self::start(command, "--flip-y", options)
    }

    fn start(mut command: Command, clip_flag: &'static str, options: &Options) -> Result<Self> {
        command.current_dir(FOLDER).stderr(options.child_errors());
        let mut script = Self { command, clip_flag, worker: None };
        let device =
            script.restart().map_err(|error| format!("{:?}: {error}; --verbose tells more", script.command))?;
        println!("host: {device}");
        Ok(script)
    }

    fn restart(&mut self) -> std::result::Result<String, spirant_runner::Failure> {
        let device = self.worker.insert(Worker::start(&mut self.command)?).answer(TIME_LIMIT)?;
        Ok(String::from_utf8_lossy(&device).into_owned())
    }

    fn answer(&mut self, tools: &Tools, job: &Job<'_>) -> Answer {
        if job.scene.has_references {
            return Err(Fault::Unsupported("buffer references".into()));
        }
        let drawing = (job.stage == Stage::Fragment).then(|| self.drawing(tools, job)).transpose()?;
        let source = at_full_precision(job, job.specialized_text());
        let broken = |error: serde_json::Error| Fault::Broken(error.to_string());
        let question = serde_json::to_vec(&Question { job, source, drawing }).map_err(broken)?;
        if self.worker.is_none() {
            self.restart()?;
        }
        let mut worker = self.worker.take().expect("it has started");
        let reply = worker.ask(&question, TIME_LIMIT)?;
        self.worker = Some(worker);
        let outputs = |run: Vec<Bytes>| job.outputs(run.into_iter().map(|bytes| bytes.0).collect());
        match serde_json::from_slice(&reply).map_err(broken)? {
            Reply::Contents(runs) => Ok(runs.into_iter().map(outputs).collect()),
            Reply::Refused(why) => Err(Fault::Refused(why)),
            Reply::Unsupported(what) => Err(Fault::Unsupported(what)),
            Reply::Broken(how) => Err(Fault::Broken(how)),
        }
    }

    fn drawing(&self, tools: &Tools, job: &Job<'_>) -> std::result::Result<Drawing, Fault> {
        let scene = &job.scene;
        let is_distance = |built_in| matches!(built_in, Some(BuiltIn::ClipDistance | BuiltIn::CullDistance));
        if scene.entry.inputs.iter().any(|input| is_distance(input.slot.built_in))
            || scene.attributes.len() > MOST_ATTRIBUTES
            || scene.attributes.iter().any(|attribute| attribute.bits != 32)
        {
            return Err(Fault::Unsupported("a vertex stage for such inputs".into()));
        }
        let words = pass_through(&job.subject.shader.words).map_err(|error| Fault::Unsupported(error.to_string()))?;
        let mut vertex = translate(tools, &words, job.language, &[self.clip_flag]).map_err(|verdict| {
            let fault = if verdict.outcome == Outcome::Failed { Fault::Broken } else { Fault::Unsupported };
            fault(format!("the vertex stage: {}", verdict.detail))
        })?;
        vertex.text = at_full_precision(job, vertex.text);
        let attributes = scene.attributes.iter().map(|attribute| Attribute {
            scalar: match attribute.scalar {
                ScalarKind::Float => "float",
                ScalarKind::Int => "sint",
                _ => "uint",
            },
            count: attribute.count,
            words: attribute.values.iter().map(|&bits| bits as u32).collect(),
        });
        Ok(Drawing { vertex, attributes: attributes.collect(), has_second_source: scene.has_second_source })
    }
}

impl Host for Script {
    fn run(&mut self, tools: &Tools, jobs: &[Job<'_>]) -> Vec<Answer> {
        jobs.iter().map(|job| self.answer(tools, job)).collect()
    }
}

/// Mesa computes `mediump` in 16 bits, so where the module allows that, the results could not be compared. Any other
/// module keeps its precisions, and must not lose bits by them.
fn at_full_precision(job: &Job<'_>, text: String) -> String {
    let is_relaxed = Module::from_words(&job.subject.shader.words).is_ok_and(|module| {
        module.instructions().any(|instruction| match instruction.op() {
            Op::Decorate => Decoration(instruction.word(2)) == Decoration::RelaxedPrecision,
            Op::MemberDecorate => Decoration(instruction.word(3)) == Decoration::RelaxedPrecision,
            _ => false,
        })
    });
    if is_relaxed { text.replace("mediump ", "highp ") } else { text }
}
