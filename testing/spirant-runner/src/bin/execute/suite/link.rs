//! Makes a library of each compute shader in a list of cases, and links it to an entry point that calls it.

use spirant_runner::{Runner, Shader};
use spirant_spirv::read::{Instruction, Module};
use spirant_spirv::reflect::reflect;
use spirant_spirv::{AddressingModel, ExecutionMode, MemoryModel, Op};

use super::{Case, OPTIMIZED_LIMIT, case, inputs, sample};
use crate::compare::{Agreement, compare};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::{Options, Result};

/// A library cannot have a function called `main`.
pub const AS_LIBRARY: [&str; 2] = ["--no-link", "-Dmain=run"];

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    let is_compute = |line: &str| case(line).is_some_and(|(name, _)| name.contains(".comp"));
    for (folder, line) in sample(options, |line| is_compute(line).then(|| line.to_owned()))? {
        let Some((name, command)) = case(&line) else { continue };
        tally.case(name, || {
            let mut case = Case { name, tools, runner };
            let whole = case.module(&folder, &command)?;
            let reference = case.reference(Shader::new(whole.clone()))?;
            let library = tools.module(&folder, &[&command[..], &AS_LIBRARY].concat());
            let library = library.map_err(|error| Outcome::LeftOut.because("cannot be a library", error))?;
            if reference.is_initialized || bindings(&whole) != bindings(&library) {
                return Err(Outcome::LeftOut.because("reads undefined values, or has no bindings of its own", ""));
            }
            if has_other_modes(&whole) {
                return Err(Outcome::LeftOut.because("has execution modes that the entry point would lack", ""));
            }
            check(tools, runner, &whole, &[&library])
        });
    }
    tally.finish()
}

fn bindings(words: &[u32]) -> Option<Vec<(u32, u32)>> {
    let reflection = reflect(&Module::from_words(words).ok()?).ok()?;
    Some(reflection.bindings.iter().map(|it| (it.set, it.binding)).collect())
}

fn has_other_modes(words: &[u32]) -> bool {
    let is_other = |it: Instruction<'_>| it.op() == Op::ExecutionMode && it.word(2) != ExecutionMode::LocalSize.0;
    Module::from_words(words).is_ok_and(|module| module.instructions().any(is_other))
}

/// Links libraries, of which one exports `run`, with each linker. They must compute what `whole` does.
pub fn check(tools: &Tools, runner: &mut Runner, whole: &[u32], libraries: &[&[u32]]) -> Step<Verdict> {
    runner.time_limit = OPTIMIZED_LIMIT;
    let expected = runner.run(&Shader::new(whole.to_vec()), &inputs()).map_err(failure("the whole does not run"))?;
    let entry = entry_point(tools, whole).map_err(failure("there is no entry point"))?;
    let modules = [&[&entry[..]], libraries].concat();
    let mut agreement = |words: Vec<u32>| {
        let shader = Shader { interface: Some(whole.to_vec()), ..Shader::new(words) };
        runner.run(&shader, &inputs()).map(|outputs| compare(&expected, &outputs))
    };
    let ours = tools.convert(tools.ours("spirv-link"), &[], &modules).map_err(failure("it does not link"))?;
    tools.validate(&ours).map_err(failure("the linked module is invalid"))?;
    if let Agreement::Different(how) = agreement(ours).map_err(failure("the linked module does not run"))? {
        return Err(Outcome::Failed.because("the linked module computes something else", how));
    }
    let Some(peer) = tools.peer("spirv-link") else { return Ok(Outcome::Passed.because("computes the same", "")) };
    // Theirs does not add to an entry point's interface, so its module need not be valid.
    let theirs = tools.convert(peer, &[], &modules).and_then(|words| Ok(agreement(words)?));
    Ok(match theirs {
        Ok(Agreement::Different(how)) => Outcome::Passed.because("computes the same, and their module does not", how),
        Ok(_) => Outcome::Passed.because("computes the same, as their module does", ""),
        Err(error) => Outcome::Passed.because("computes the same, and their linker gives nothing that runs", error),
    })
}

/// A module with the version, the models and the workgroup size of `whole`, whose entry point calls `run`.
fn entry_point(tools: &Tools, whole: &[u32]) -> Result<Vec<u32>> {
    let module = Module::from_words(whole)?;
    let reflection = reflect(&module)?;
    let size = reflection.entry_points.first().and_then(|entry| entry.workgroup_size).ok_or("it has no workgroups")?;
    let [x, y, z] = size.map(|extent| extent.value.unwrap_or(1));
    let models = module.instructions().find(|it| it.op() == Op::MemoryModel).ok_or("it has no memory model")?;
    let (addressing, memory) = (AddressingModel(models.word(1)), MemoryModel(models.word(2)));
    let needs = [
        (addressing != AddressingModel::Logical, "PhysicalStorageBufferAddresses", "SPV_KHR_physical_storage_buffer"),
        (memory == MemoryModel::Vulkan, "VulkanMemoryModel", "SPV_KHR_vulkan_memory_model"),
    ];
    let needs = || needs.iter().filter(|row| row.0);
    let capabilities: String = needs().map(|row| format!("OpCapability {}\n", row.1)).collect();
    let extensions: String = needs().map(|row| format!("OpExtension \"{}\"\n", row.2)).collect();
    let text = format!(
        r#"OpCapability Shader
        OpCapability Linkage
        {capabilities}{extensions}
        OpMemoryModel {addressing:?} {memory:?}
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize {x} {y} {z}
        OpDecorate %run LinkageAttributes "run" Import
        %void = OpTypeVoid
        %action = OpTypeFunction %void
        %run = OpFunction %void None %action
        OpFunctionEnd
        %main = OpFunction %void None %action
        %start = OpLabel
        %call = OpFunctionCall %void %run
        OpReturn
        OpFunctionEnd"#
    );
    tools.compile("entry.spvasm", &text, &["spirv-as", "--target-env", &format!("spv{}", module.version())])
}
