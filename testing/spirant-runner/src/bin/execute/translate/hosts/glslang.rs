//! HLSL and Vulkan's GLSL: glslang compiles the text back to a module, which the runner runs.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use spirant_runner::scene::Scene;
use spirant_runner::{AddedBuffer, Inputs, Place, Runner, Shader};
use spirant_spirv::reflect::{self, DescriptorKind, Element, Variable};

use super::{Answer, Fault, Host};
use crate::compare::{Agreement, compare};
use crate::tools::{Tools, take_module};
use crate::translate::job::{Binding, Job, Run, Stage};
use crate::translate::report::Slot;
use crate::{Options, Result, start_runner};

/// Buffers that the module has no descriptor for go in set 0, from this binding on.
const FIRST_ADDED: u32 = 500;

pub struct Glslang {
    glslc: PathBuf,
    runner: Runner,
}

/// A text that binds as the module does.
struct Source<'a> {
    text: String,
    /// What is at each added binding.
    added: Vec<&'a Binding>,
}

impl Host for Glslang {
    fn run(&mut self, tools: &Tools, jobs: &[Job<'_>]) -> Vec<Answer> {
        let name = |(index, job): (usize, &Job<'_>)| match job.stage {
            Stage::Compute => format!("back{index}.comp"),
            Stage::Fragment => format!("back{index}.frag"),
        };
        let files: Vec<String> = jobs.iter().enumerate().map(name).collect();
        let written = |(job, file)| {
            let source = if is_hlsl(job) { hlsl_source(job) } else { glsl_source(job) }?;
            let path = tools.scratch().join::<&String>(file);
            fs::write(path, &source.text).map_err(|error| Fault::Broken(error.to_string()))?;
            Ok(source.added)
        };
        let sources: Vec<std::result::Result<_, Fault>> = jobs.iter().zip(&files).map(written).collect();
        let ready: Vec<&String> =
            files.iter().zip(&sources).filter(|(_, it)| it.is_ok()).map(|(file, _)| file).collect();
        // It goes on after a file that it refuses. Each of those is compiled again, for its message.
        _ = jobs.first().map(|job| self.compile(tools, job, &ready));
        let answer = |((job, file), added): ((&Job<'_>, &String), std::result::Result<Vec<_>, Fault>)| {
            let added = added?;
            let words = self.module(tools, job, file)?;
            self.run_module(job, words, &added)
        };
        jobs.iter().zip(&files).zip(sources).map(answer).collect()
    }
}

impl Glslang {
    pub fn new(options: &Options) -> Result<Self> {
        Ok(Self { glslc: options.glslc.clone(), runner: start_runner(options)? })
    }

    fn compile(&self, tools: &Tools, job: &Job<'_>, files: &[&String]) -> Result<String> {
        let flags: &[&str] = match is_hlsl(job) {
            true => &["--target-env=vulkan1.1", "-fauto-bind-uniforms", "-fhlsl-16bit-types", "-x", "hlsl"],
            false => &["--target-env=vulkan1.3"],
        };
        let flags = flags.iter().filter(|&&flag| flag != "-fhlsl-16bit-types" || job.language >= "hlsl62");
        tools.call(Command::new(&self.glslc).current_dir(tools.scratch()).args(["-c", "-w"]).args(flags).args(files))
    }

    fn module(&self, tools: &Tools, job: &Job<'_>, file: &String) -> std::result::Result<Vec<u32>, Fault> {
        let path = tools.scratch().join(format!("{file}.spv"));
        let words = take_module(&path).or_else(|_| self.compile(tools, job, &[file]).and_then(|_| take_module(&path)));
        // glslang is the judge of GLSL. Of HLSL it knows only a part.
        let fault = if is_hlsl(job) { Fault::Unsupported } else { Fault::Refused };
        let words = words.map_err(|error| fault(format!("glslang: {error}")))?;
        tools.validate(&words).map_err(|error| Fault::Unsupported(format!("a valid module from glslang: {error}")))?;
        Ok(words)
    }

    fn run_module(&mut self, job: &Job<'_>, words: Vec<u32>, added: &[&Binding]) -> Answer {
        if job.runs.is_empty() {
            return Ok(Vec::new());
        }
        let original = &job.subject.shader;
        let added = || added.iter().zip(FIRST_ADDED..);
        let buffer = |(it, binding): (&&Binding, u32)| AddedBuffer { set: 0, binding, is_storage: is_storage(it) };
        let buffers = added().map(buffer).collect();
        let shader = Shader { words, interface: Some(original.words.clone()), added: buffers, ..original.clone() };
        let with_added = |(inputs, run): (&Inputs, &Run)| {
            let mut inputs = inputs.clone();
            for (it, binding) in added() {
                inputs.contents.insert(Place::Binding { set: 0, binding, element: 0 }, contents(it, run));
            }
            inputs
        };
        let inputs: Vec<Inputs> = job.subject.inputs.iter().zip(&job.runs).map(with_added).collect();
        let outputs = self.runner.run(&shader, &inputs)?;
        // Addresses differ from process to process, so a module that has them is run again in this one.
        let agrees_here = job.scene.has_references
            && compare(&self.runner.run(original, &job.subject.inputs)?, &outputs) <= Agreement::Rounded;
        Ok(if agrees_here { job.subject.expected.clone() } else { outputs })
    }
}

fn is_hlsl(job: &Job<'_>) -> bool {
    job.language.starts_with("hlsl")
}

fn is_storage(binding: &Binding) -> bool {
    binding.kind == "storage_buffer"
}

/// The one buffer that a translation adds for these stages holds the numbers of work groups.
fn contents(binding: &Binding, run: &Run) -> Vec<u8> {
    let groups = || run.groups.into_iter().chain([0]).flat_map(u32::to_le_bytes).collect();
    binding.memory.map_or_else(groups, |index| run.contents[index].clone())
}

/// The descriptor that the module has for a resource of the text, if one of its kind.
fn descriptor(job: &Job<'_>, it: &Binding) -> Option<Slot> {
    let memory = it.memory.map(|index| &job.memories[index]);
    let has_other_kind = memory.is_some_and(|memory| memory.image.is_none() && memory.is_writable != is_storage(it));
    match memory.map(|memory| memory.place).or(it.sampler_place)? {
        Place::Binding { set, binding, .. } if !has_other_kind => Some(Slot { group: set, binding }),
        _ => None,
    }
}

fn glsl_source<'a>(job: &'a Job<'_>) -> std::result::Result<Source<'a>, Fault> {
    match job.bindings.iter().find(|binding| binding.place != descriptor(job, binding)) {
        Some(moved) => Err(Fault::Broken(format!("{} is reported at {:?}", moved.name, moved.place))),
        None => Ok(Source { text: job.text.clone(), added: Vec::new() }),
    }
}

/// Gives each resource and input the attribute by which glslang puts it where the module has it.
fn hlsl_source<'a>(job: &'a Job<'_>) -> std::result::Result<Source<'a>, Fault> {
    if let Some(lacked) = lacked_for_hlsl(job) {
        return Err(Fault::Unsupported(lacked.into()));
    }
    let mut lines: Vec<String> = job.specialized_text().lines().map(with_location).collect();
    let mut added = Vec::new();
    for it in job.bindings.iter().filter(|binding| binding.element == 0) {
        let Slot { group, binding } = descriptor(job, it).unwrap_or_else(|| {
            added.push(it);
            Slot { group: 0, binding: FIRST_ADDED + added.len() as u32 - 1 }
        });
        let line = lines.iter_mut().find(|line| declares(line, &it.name));
        let line = line.ok_or_else(|| Fault::Broken(format!("{} is reported, but not declared", it.name)))?;
        let (register, rest) = take_register(line);
        if register != it.place {
            return Err(Fault::Broken(format!("{} is reported at {:?}, but is at {register:?}", it.name, it.place)));
        }
        *line = format!("[[vk::binding({binding}, {group})]] {rest}");
    }
    // The registers that are left are those of resources that nothing uses.
    let lines = lines.iter().map(|line| for_glslang(&take_register(line).1));
    Ok(Source { text: with_whole_stores(job, lines.collect::<Vec<_>>().join("\n")), added })
}

fn lacked_for_hlsl(job: &Job<'_>) -> Option<&'static str> {
    let Scene { reflection, entry, attributes, .. } = &job.scene;
    let is_attachment = |binding: &reflect::Binding| binding.kind == DescriptorKind::InputAttachment;
    let is_structure = |input: &Variable| matches!(input.ty.element, Element::Struct { .. });
    let lacked = [
        (attributes.iter().any(|attribute| attribute.component != 0), "inputs that share a location"),
        (entry.inputs.iter().any(is_structure), "structures as inputs, which glslang misplaces"),
        (reflection.bindings.iter().any(is_attachment), "input attachments as textures"),
        (job.text.contains("InterlockedCompareStore"), "InterlockedCompareStore, which glslang ignores"),
    ];
    lacked.into_iter().find_map(|(is_needed, what)| is_needed.then_some(what))
}

fn with_location(line: &str) -> String {
    match line.split_once(": TEXCOORD").and_then(|(_, rest)| rest.strip_suffix(';')) {
        Some(location) => format!("[[vk::location({location})]] {line}"),
        None => line.into(),
    }
}

/// The same line in the words that glslang understands, where it is known to misread HLSL.
fn for_glslang(line: &str) -> String {
    // It cannot cast 0 to what holds an array.
    if let Some((head, ty)) = line.strip_suffix(")0;").and_then(|rest| rest.rsplit_once(" = ("))
        && !ty.contains(')')
        && head.split_whitespace().count() > 1
    {
        return format!("{head} = {{}};");
    }
    // It measures a buffer of bytes in words.
    line.replace("bytes.GetDimensions(size);", "bytes.GetDimensions(size); size *= 4u;")
}

/// glslang computes the value of `Store2` and its kin anew for each word, after it has stored the words before. A
/// function takes the value once.
fn with_whole_stores(job: &Job<'_>, mut text: String) -> String {
    for count in 2..=4 {
        let name = format!("store_whole{count}");
        for buffer in job.bindings.iter().map(|binding| &binding.name) {
            text = text.replace(&format!(" {buffer}.Store{count}("), &format!(" {name}({buffer}, "));
        }
        if text.contains(&name) {
            let body = format!("to.Store{count}(at, value);");
            text = format!("void {name}(RWByteAddressBuffer to, uint at, uint{count} value) {{ {body} }}\n{text}");
        }
    }
    text
}

fn declares(line: &str, name: &str) -> bool {
    let head = line.split([':', ';', '[', '{']).next().unwrap_or_default();
    !line.starts_with([' ', '#', '/']) && !line.starts_with("struct ") && head.trim_end().ends_with(&format!(" {name}"))
}

/// The place that a declaration states, and the declaration without it.
fn take_register(line: &str) -> (Option<Slot>, String) {
    let parts = line.split_once(" : register(").and_then(|(head, rest)| Some((head, rest.split_once(')')?)));
    let Some((head, (arguments, tail))) = parts else { return (None, line.into()) };
    let mut numbers = arguments.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse);
    let slot = numbers.next().map(|binding| Slot { binding, group: numbers.next().unwrap_or(0) });
    (slot, [head, tail].concat())
}

#[cfg(test)]
mod tests {
    use super::for_glslang;

    #[test]
    fn only_a_whole_cast_of_zero_is_reworded() {
        assert_eq!(for_glslang("Slot slot = (Slot)0;"), "Slot slot = {};");
        let choice = "int2 n = (bool2)flag ? (int2)1 : (int2)0;";
        assert_eq!(for_glslang(choice), choice);
    }
}
