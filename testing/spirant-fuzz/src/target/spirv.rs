//! SPIR-V as text and as words, through every tool.

use spirant::spirv::{
    self, AssembleOptions, DisassembleOptions, Goal, Module, OptimizeError, OptimizeOptions, Pass, Step, TargetEnv,
};

use super::{Medium, Target, glsl, has_extension, opencl, sksl};
use crate::case::{Case, Choices, Fault, Outcome};
use crate::mutate::Phrases;

pub static TEXT: Target = Target {
    name: "spirv-text",
    medium: Medium::Text(&Phrases { links: false, expressions: &["@ $", "!1", "@|~", "\"@\""], statements: &["@ $"] }),
    run: run_text,
    forms: |path| {
        let is_text = has_extension(path, "spvasm") || path.to_string_lossy().contains(".asm.");
        Vec::from_iter(is_text.then(|| "spvasm".into()))
    },
    tests: &["spirant-spirv/tests/", "spirant-val/tests/", "spirant-opt/tests/"],
    frames: |text| vec![Case::plain("spvasm", text)],
    producers: &[&glsl::TARGET, &opencl::TARGET],
};

pub static BINARY: Target = Target {
    name: "spirv-binary",
    medium: Medium::Binary,
    run: |case, choices| Module::from_bytes(&case.bytes).map_or(Ok(Outcome::Refused), |it| run_tools(&it, choices)),
    forms: |path| Vec::from_iter(has_extension(path, "spv").then(|| "spv".into())),
    tests: &[],
    frames: |_| Vec::new(),
    producers: &[&glsl::TARGET, &sksl::TARGET, &opencl::TARGET, &TEXT],
};

pub const GOALS: [Goal; 2] = [Goal::Speed, Goal::Size];

#[rustfmt::skip]
const PASSES: [Pass; 15] = {
    use Pass::*;
    [
        Inline(Goal::Speed), Localize, Split, Promote, Simplify, Prune, RemoveDeadCode, MergeBlocks, Select, Unroll,
        Vectorize, FreezeSpecConstants, FoldSpecConstants, StripDebug, StripNonSemantic,
    ]
};

const FLAGS_WITH_ARGUMENTS: [&str; 3] =
    ["--convert-to-sampled-image=0:0 0:1", "--switch-descriptorset=0:1", "--modify-maximal-reconvergence=add"];

pub fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn run_text(case: &Case, choices: &mut Choices) -> Result<Outcome, Fault> {
    let mut options = AssembleOptions::default();
    options.preserve_numeric_ids = choices.flag(4, "numeric ids");
    let words = spirv::assemble(&case.bytes, options).map_err(|error| error.to_string()).unwrap_or_default();
    Module::from_words(&words).map_or(Ok(Outcome::Refused), |module| run_tools(&module, choices))
}

/// A module is accepted if it is valid.
fn run_tools(module: &Module<'_>, choices: &mut Choices) -> Result<Outcome, Fault> {
    if choices.flag(3, "disassemble") {
        let mut options = DisassembleOptions::default();
        options.raw_ids = choices.flag(4, "raw ids");
        options.comments = choices.flag(2, "comments");
        options.nested_indent = choices.flag(2, "nested indent");
        options.reorder_blocks = choices.flag(2, "reordered blocks");
        options.offsets = choices.flag(4, "offsets");
        options.color = choices.flag(4, "color");
        options.allow_unknown = choices.flag(4, "unknown opcodes");
        _ = spirv::disassemble(module, options).map_err(|error| error.to_string());
    }
    if choices.flag(10, "listing") {
        _ = spirv::listing(module);
    }
    if choices.flag(3, "reflect") {
        _ = spirv::reflect(module).map(|reflection| reflection.to_string());
    }
    if choices.flag(10, "diff")
        && let Some(difference) = spirv::diff(module, module).unwrap_or_default().first()
    {
        return Err(Fault::new("differs from itself", difference));
    }
    let mut options = OptimizeOptions::default();
    options.validation.environment = choices.one_of(3, &["vulkan1.3", "opengl4.5"]).and_then(TargetEnv::parse);
    if spirv::validate(module, &options.validation).map_err(|error| error.to_string()).is_err() {
        return Ok(Outcome::Refused);
    }
    if choices.flag(8, "round trip") {
        round_trip(module)?;
    }
    options.steps = (0..3).filter_map(|_| choices.one_of(6, &PASSES)).map(Step::Pass).collect();
    options.steps.extend(choices.one_of(3, &GOALS).map(Step::Optimize));
    if choices.flag(3, "flags") {
        let flags: Vec<String> = OptimizeOptions::flags().filter(|flag| !flag.contains('=')).collect();
        let flags: Vec<&str> = flags.iter().map(String::as_str).chain(FLAGS_WITH_ARGUMENTS).collect();
        for flag in (0..3).filter_map(|_| choices.one_of(1, &flags)) {
            options.add_flag(flag).map_err(|error| Fault::new("flag refused", error))?;
        }
    }
    if !options.steps.is_empty() {
        optimize(module.words(), &options)?;
    }
    Ok(Outcome::Accepted(module.words().to_vec()))
}

/// The text of a valid module must assemble to a module with the same text.
fn round_trip(module: &Module<'_>) -> Result<(), Fault> {
    let text_of = |module: &Module<'_>| {
        let mut options = DisassembleOptions::default();
        options.raw_ids = true;
        options.no_header = true;
        spirv::disassemble_to_bytes(module, options).map_err(|error| Fault::new("no text", error))
    };
    let text = text_of(module)?;
    let mut options = AssembleOptions::default();
    options.preserve_numeric_ids = true;
    let words = spirv::assemble(&text, options).map_err(|error| Fault::new("own text refused", error))?;
    let again = text_of(&Module::from_words(&words).map_err(|error| Fault::new("unreadable module", error))?)?;
    if again == text { Ok(()) } else { Err(Fault::new("round trip", "the text changed")) }
}

/// Optimizes a valid module, unless the optimizer has one of its documented reasons to decline.
pub fn optimize(words: &[u32], options: &OptimizeOptions) -> Result<Option<Vec<u32>>, Fault> {
    let read = |words| Module::from_words(words).map_err(|error| Fault::new("unreadable module", error));
    let words = match spirv::optimize(&read(words)?, options) {
        Ok(words) => words,
        Err(OptimizeError::OverLimit(_) | OptimizeError::BadSpecialization(_)) => return Ok(None),
        Err(OptimizeError::Unhandled(..) | OptimizeError::Unsuited(..)) => return Ok(None),
        Err(error) => return Err(Fault::new("optimizer", error)),
    };
    let verdict =
        Module::from_words(&words).map_err(Into::into).and_then(|it| spirv::validate(&it, &options.validation));
    verdict.map(|()| Some(words)).map_err(|error| Fault::new("invalid once optimized", error))
}
