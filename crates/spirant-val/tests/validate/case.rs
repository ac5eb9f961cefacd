//! The format of the files in `cases`.
//!
//! ```text
//! == a title: words for the environment, the execution model, the interface and options
//! capabilities, modes, decorations and declarations, in any order of sections
//! --
//! the body of %main, less its first label and last OpReturn
//! --
//! further functions
//! -> the message, or ok
//! ```
//!
//! ` | ` separates instructions on one line. Each case also has the declarations of `PRELUDE`.

use spirant_spirv::read::Module;
use spirant_spirv::text::{AssembleOptions, assemble};
use spirant_spirv::{ExecutionModel, OperandKind, TargetEnv};
use spirant_val::{Error, Options};

const PRELUDE: &str = "%void = OpTypeVoid | %main_type = OpTypeFunction %void | %bool = OpTypeBool
%uint = OpTypeInt 32 0 | %float = OpTypeFloat 32 | %v2float = OpTypeVector %float 2 | %v3float = OpTypeVector %float 3
%v4float = OpTypeVector %float 4 | %true = OpConstantTrue %bool | %f = OpConstant %float 1
%u0 = OpConstant %uint 0 | %u1 = OpConstant %uint 1 | %u2 = OpConstant %uint 2 | %u3 = OpConstant %uint 3
%v2 = OpConstantNull %v2float | %v3 = OpConstantNull %v3float";

/// Kernels have no signed types.
const SIGNED: &str = "%int = OpTypeInt 32 1 | %v2int = OpTypeVector %int 2
%i0 = OpConstant %int 0 | %i1 = OpConstant %int 1 | %xy = OpConstantNull %v2int";

/// The opcodes that start each section before the declarations.
const SECTIONS: [&[&str]; 9] = [
    &["OpCapability", "OpConditionalCapability"],
    &["OpExtension"],
    &["OpExtInstImport"],
    &["OpMemoryModel"],
    &["OpSamplerImageAddressingModeNV"],
    &["OpEntryPoint", "OpConditionalEntryPoint"],
    &["OpExecutionMode"],
    &["OpString", "OpSource", "OpName"],
    &["Decorat", "OpAlias"],
];

pub struct Case {
    pub title: &'static str,
    pub options: Options,
    pub expected: &'static str,
    model: ExecutionModel,
    interface: String,
    text: &'static str,
}

impl Case {
    pub fn all_in(file: &'static str) -> impl Iterator<Item = Self> {
        file.split("== ").skip(1).map(|case| {
            let (title, rest) = case.split_once('\n').unwrap();
            let (text, expected) = rest.split_once("-> ").unwrap();
            let (options, model) = (Options::default(), ExecutionModel::GLCompute);
            let mut case = Self { title, options, expected: expected.trim(), model, interface: String::new(), text };
            title.split_once(": ").iter().flat_map(|(_, words)| words.split(' ')).for_each(|word| case.set(word));
            case
        })
    }

    fn set(&mut self, word: &str) {
        match word {
            "scalar" => self.options.scalar_block_layout = true,
            "standard" => self.options.uniform_buffer_standard_layout = true,
            "relax-pointers" => self.options.relax_logical_pointer = true,
            "relax-stores" => self.options.relax_struct_store = true,
            _ if word.starts_with('%') => self.interface += &format!(" {word}"),
            _ if let Some(environment) = TargetEnv::parse(word) => self.options.environment = Some(environment),
            _ => self.model = ExecutionModel(OperandKind::ExecutionModel.entry_named(word.as_bytes()).unwrap().value),
        }
    }

    pub fn words(&self) -> Vec<u32> {
        let mut parts = self.text.split("--\n");
        let [globals, body, functions] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let is_kernel = self.model == ExecutionModel::Kernel;
        let capabilities =
            if is_kernel { "OpCapability Kernel | OpCapability Addresses" } else { "OpCapability Shader" };
        let model = match self.model {
            _ if globals.contains("OpMemoryModel") => "",
            ExecutionModel::Kernel => "OpMemoryModel Physical32 OpenCL",
            _ => "OpMemoryModel Logical GLSL450",
        };
        let signed = if is_kernel { "" } else { SIGNED };
        let mode = match self.model {
            _ if globals.contains("OpExecutionMode") => "",
            ExecutionModel::GLCompute => "OpExecutionMode %main LocalSize 1 1 1",
            ExecutionModel::Fragment => "OpExecutionMode %main OriginUpperLeft",
            _ => "",
        };
        let entry = format!("OpEntryPoint {:?} %main \"main\"{}", self.model, self.interface);
        let head = [capabilities, model, &entry, mode, PRELUDE, signed, globals].join("\n").replace(" | ", "\n");
        let mut head: Vec<_> = head.lines().collect();
        let starts = |line: &str, opcodes: &[&str]| opcodes.iter().any(|opcode| line.contains(opcode));
        head.sort_by_key(|line| SECTIONS.iter().position(|opcodes| starts(line, opcodes)).unwrap_or(SECTIONS.len()));
        let main =
            format!("%main = OpFunction %void None %main_type | %start = OpLabel\n{body}OpReturn | OpFunctionEnd");
        let text = [&head.join("\n"), &main, functions].join("\n").replace(" | ", "\n");
        let version = self.options.environment.map(|environment| environment.version);
        let mut options = AssembleOptions::default();
        options.version = version;
        assemble(with_names(&text).as_bytes(), options).unwrap_or_else(|error| panic!("{}: {error}", self.title))
    }
}

/// Names each id as the text does, so that messages do not depend on numbering.
fn with_names(text: &str) -> String {
    let ids = text.lines().filter_map(|line| line.split_once(" = ")?.0.strip_prefix('%'));
    let names: String = ids.map(|id| format!("OpName %{id} \"{id}\"\n")).collect();
    let is_later = |line: &&str| line.contains("Decorat") || line.contains("OpAlias") || line.starts_with("%void =");
    let (before, after) = text.split_at(text.find(text.lines().find(is_later).unwrap()).unwrap());
    format!("{before}{names}{after}")
}

pub fn validate(words: &[u32], options: &Options) -> Result<(), Error> {
    spirant_val::validate(&Module::from_words(words)?, options)
}

/// The first line of the error, or `ok`.
pub fn verdict(words: &[u32], options: &Options) -> String {
    validate(words, options).map_or_else(|error| error.to_string().lines().next().unwrap().into(), |()| "ok".into())
}
