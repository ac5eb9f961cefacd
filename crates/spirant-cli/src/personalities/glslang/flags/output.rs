//! The flags that say what to write, and what goes into the module.

use spirant::spirv::Goal;
use spirant::{Api, DebugLevel};

use super::target::set_api;
use super::{Arguments, Flag, Invocation, Stop, flags};

flags! {
    pub static OUTPUT = |to, from| {
        /// where to write the module, in place of <stage>.spv
        "-o", " <file>" => to.output = Some(from.path("no <file> provided for -o")?.into());
        /// write the module as hexadecimal words
        "-x" => to.writes_text = true;
        /// write the module as a C array of this name
        "--variable-name --vn", " <name>" => to.variable_name = Some(variable_name(from)?);
        /// write a rule for Make that lists the files that were read
        "--depfile", " <file>"
            => to.depfile = Some(from.path("no <depfile-name> provided")?.into());
        /// print the module in glslang's own notation; implies -V
        "-H" => listing(to);
        /// print the module as SPIR-V assembly
        "--spirv-dis" => to.disassembles = true;
        /// print what the validator has against the module
        "--spirv-val" => to.validates = true;
        /// print the tree of each shader
        "-i" => to.dumps_tree = true;
    }
}

flags! {
    pub static MODULE = |to, from| {
        /// add lines and source; 0: leave names out; V: add symbols; VS: add symbols and source
        "-g", "[0 | V | VS]" => debug_information(to, &from.attached);
        /// optimize for speed; s: for size; d: not at all, which is the default
        "-O", "[s | d]" => to.options.module.optimize = goal(&from.attached)?.map(Into::into);
        /// make min, max and clamp prefer the operand that is not a NaN
        "--nan-clamp" => to.options.module.nan_clamp = true;
        /// make discard end the invocation, never demote it
        "--discard-is-terminate" => to.options.module.discard_is_terminate = true;
        /// negate the y of what is assigned to gl_Position
        "--invert-y --iy" => to.options.glsl.inverts_y = true;
        /// place vectors in blocks by HLSL's rules
        "--hlsl-offsets" => to.options.glsl.hlsl_offsets = true;
        /// drop samplers, and make each texture a combined sampler
        "--auto-sampled-textures" => to.options.glsl.auto_sampled_textures = true;
    }
}

/// The name goes into C source as it is, so it must be no more than a name, which C++ may qualify.
fn variable_name(arguments: &mut Arguments) -> Result<String, Stop> {
    let name = arguments.word("no <C-variable-name> provided")?;
    let is_name = name.chars().all(|character| character.is_alphanumeric() || "_$:".contains(character));
    if is_name { Ok(name) } else { Err(arguments.refusal(&format!("{name:?} is not a name in C"))) }
}

fn listing(invocation: &mut Invocation) {
    invocation.lists = true;
    if !invocation.generates_spirv() {
        set_api(invocation, Api::Vulkan);
    }
}

fn debug_information(invocation: &mut Invocation, letters: &str) {
    let module = &mut invocation.options.module;
    let level = match letters {
        "0" => None,
        "V" => Some(DebugLevel::Symbols),
        "VS" => Some(DebugLevel::SymbolsAndText),
        _ => Some(DebugLevel::Lines),
    };
    module.debug = level.max(level.and(module.debug));
    module.strip_names = level.is_none();
}

fn goal(letter: &str) -> Result<Option<Goal>, Stop> {
    match letter {
        "d" => Ok(None),
        "" => Ok(Some(Goal::Speed)),
        "s" => Ok(Some(Goal::Size)),
        _ => Err(Stop::Error("unknown -O option".into())),
    }
}
