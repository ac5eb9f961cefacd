//! How an example is written: `WORDS | SOURCE`, or the source alone.
//!
//! Without words, the source is in the language of its message. GLSL is then a fragment shader of `#version 460` for
//! Vulkan 1.3. A word is one of these:
//!
//! - a file's suffix (`comp`, `rts`, `cl`), a version (`120`, `310es`), or an extension to enable;
//! - `bare`: without it, a missing `#version` and a missing `main` are added;
//! - `preprocess`, as the first word, or one of [`SETUPS`];
//! - a resource limit (`whileLoops=0`), or one of the options in [`set_option`].
//!
//! A source that starts with `{` is the body of `main`. `|+|`, as in `vert | A |+| frag | B`, starts
//! another source of the same program. `` `N*TEXT` `` is the text N times, in which `$` counts from 0 and `@` from 1.
//! The files that can be included are those of [`Headers`].

use std::sync::Arc;

use spirant_source::{Code, Compatibility, Sources};

use crate::glsl::{AssumedVersion, BindingShift, Limit, Recovery, ResourceKind};
use crate::{Compiler, Diagnostic, IncludeRequest, Included, Includer, Language, Options, Program};
use crate::{Source, SourceKind, Target, VulkanVersion};

/// Words that stand alone, for the words and declarations that many examples need.
const SETUPS: [(&str, &str, &str); 2] = [
    ("coopmat", "comp GL_KHR_cooperative_matrix GL_NV_cooperative_matrix2", "#define M coopmat<float, 3, 8, 8, 2>"),
    ("tensor", "comp GL_ARM_tensors", "layout(binding = 0) uniform tensorARM<int, 1> t; uint at[1];"),
];

pub struct Case {
    options: Options,
    sources: Vec<Source>,
    is_only_preprocessed: bool,
}

impl Case {
    pub fn parse(example: &str, code: &str) -> Self {
        let mut options = Options::default();
        options.target(Target::vulkan(VulkanVersion::V1_3));
        options.module.validate = false;
        options.glsl.includer = Some(Arc::new(Headers));
        if let Some(lint) = crate::Lint::parse(code) {
            options.lints.set(lint, crate::Level::Warn);
        }
        let suffix = match code.split('-').next() {
            Some("sksl") => "sksl",
            Some("opencl") => "cl",
            _ => "frag",
        };
        let is_only_preprocessed = example.starts_with("preprocess ");
        let mut example = example.trim_start_matches("preprocess ").to_owned();
        if let Some((_, words, declarations)) =
            SETUPS.iter().find(|(name, ..)| example.starts_with(&format!("{name} |")))
        {
            let text = example.split_once(" | ").unwrap().1;
            let main = if text.starts_with('{') { "void main() " } else { "" };
            example = format!("{words} | {declarations}\n{main}{text}");
        }
        let sources = example.split(" |+| ").map(|unit| source(unit, suffix, &mut options)).collect();
        Self { options, sources, is_only_preprocessed }
    }

    /// What our own commands say.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let compiler = Compiler::new(self.options.clone());
        if self.is_only_preprocessed {
            return compiler.preprocess(&self.sources[0]).map_or_else(|error| error.diagnostics, |_| Vec::new());
        }
        let compiled = compiler.link(&self.sources);
        compiled.map_or_else(|error| error.diagnostics, |compiled| compiled.warnings)
    }

    /// We do not print clspv's words.
    pub fn has_classic_log(&self) -> bool {
        self.sources[0].language != Language::OpenCl
    }

    /// The place and the original tool's wording of a message.
    pub fn classic(&self, code: Code) -> Option<String> {
        let mut cascading = self.options.clone();
        cascading.glsl.recovery = Recovery::Cascade;
        cascading.glsl.compatibility = Compatibility::Glslang;
        cascading.glsl.enforces_environment = false;
        self.classic_with(&cascading, code).or_else(|| self.classic_with(&self.options, code))
    }

    fn classic_with(&self, options: &Options, code: Code) -> Option<String> {
        let worded = |problems: &[spirant_source::Diagnostic], sources: &Sources| {
            let problem = problems.iter().find(|problem| problem.code == code)?;
            let place = sources.place(problem.at);
            Some(format!("{}:{}: {}", place.line, place.column, problem.classic))
        };
        match self.sources[0].language {
            Language::Glsl => {
                let mut program = Program::new(options);
                if self.is_only_preprocessed {
                    _ = program.preprocess(&self.sources[0]);
                } else if self.sources.iter().all(|source| program.add(source).is_ok())
                    && program.link(Some(&mut String::new())).is_ok()
                {
                    _ = program.modules();
                }
                let (problems, sources) = program.findings();
                worded(problems, sources)
            }
            Language::Sksl(kind) => {
                let mut files = Sources::default();
                let built = crate::sksl::build(kind, &self.sources[0], options.sksl, false, options, &mut files);
                worded(&built.err()?, &files)
            }
            Language::OpenCl => None,
        }
    }
}

fn source<'a>(unit: &'a str, mut suffix: &'a str, options: &mut Options) -> Source {
    let (words, text) = unit.split_once(" | ").unwrap_or(("", unit));
    let mut version = "460".to_owned();
    let mut extensions = String::new();
    let mut is_bare = false;
    for word in words.split_whitespace() {
        match word {
            "bare" => is_bare = true,
            _ if word.starts_with("GL_") => extensions += &format!("#extension {word} : enable\n"),
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => version = word.replace("es", " es"),
            _ if SourceKind::of_suffix(word).is_some() => suffix = word,
            _ => set_option(word, options),
        }
    }
    let path = format!("a.{suffix}");
    let (head, main) = match suffix {
        "cl" => (String::new(), "kernel void run(global int *out) "),
        "rts" | "mvert" => (String::new(), "half4 main(float2 p) "),
        "sksl" | "vert.sksl" | "compute" => (String::new(), "void main() "),
        _ if is_bare || text.contains("#version") => (extensions, "void main() "),
        _ => (format!("#version {version}\n{extensions}"), "void main() "),
    };
    let text = repeated(text);
    let body = if suffix == "rts" { "{ return half4(0); }" } else { "{}" };
    let text = match text.strip_prefix('{') {
        Some(rest) if suffix == "rts" => format!("{main}{{{} return half4(0); }}", rest.trim_end_matches('}')),
        Some(_) => format!("{main}{text}"),
        None if is_bare || text.contains("main") || suffix == "cl" => text,
        None => format!("{text}\n{main}{body}"),
    };
    Source::named(&path, head + &text).unwrap()
}

fn set_option(word: &str, options: &mut Options) {
    let glsl = &mut options.glsl;
    match word {
        "vulkan1.0" => glsl.target = Target::vulkan(VulkanVersion::V1_0),
        "opengl" => glsl.target = Target::OPENGL,
        "no-target" => glsl.target = Target::NONE,
        "relaxed-vulkan" => glsl.target.is_relaxed = true,
        "lost-prelude" => glsl.prelude = Some("lost.glsl".into()),
        "relaxed-errors" => glsl.relaxed_errors = true,
        "lenient" => glsl.enforces_environment = false,
        "cascade" => glsl.recovery = Recovery::Cascade,
        "stop-at-first" => glsl.recovery = Recovery::StopAtFirst,
        "shift-bindings" => {
            let shift = BindingShift::new(ResourceKind::CombinedSampler, u32::MAX - 9);
            options.link.mapping.shifts.push(shift);
        }
        "push-constants" => options.opencl.pod_placement = Some(crate::opencl::PodPlacement::PushConstants),
        "enhanced" => glsl.enhanced_messages = true,
        "library" => glsl.compile_only = true,
        "force-450" => glsl.assumed_version = AssumedVersion::parse("450core"),
        "source-entry" => glsl.source_entry_point = Some("start".into()),
        "auto-map" => (options.link.mapping.auto_bindings, options.link.mapping.auto_locations) = (true, true),
        "validate-io" => options.link.validate_io = true,
        "validate" => options.module.validate = true,
        "optimize" => options.module.optimize = Some(Default::default()),
        "to-essl300" => options.translations.push(crate::spirv::translation::Language::Essl(300).into()),
        _ => {
            let (name, value) = word.split_once('=').unwrap_or_else(|| panic!("`{word}` means nothing"));
            let (limit, _) = Limit::spellings().find(|(_, known)| known == name).unwrap();
            glsl.resources[limit] = value.parse().unwrap();
        }
    }
}

fn repeated(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match part.split_once('*').filter(|_| index % 2 == 1) {
        Some((count, item)) => {
            let numbered = |number: u32| item.replace('$', &number.to_string()).replace('@', &(number + 1).to_string());
            (0..count.parse().unwrap()).map(numbered).collect()
        }
        None => part.to_owned(),
    };
    text.split('`').enumerate().map(part).collect()
}

struct Headers;

impl Includer for Headers {
    fn include(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        static HUGE: std::sync::OnceLock<Arc<str>> = std::sync::OnceLock::new();
        let text = match request.header {
            "empty.h" => "".into(),
            "blank.h" => "\n".into(),
            "self.h" => "#include \"self.h\"\n".into(),
            "huge.h" => HUGE.get_or_init(|| ("#include \"huge.h\"\n".to_owned() + &" ".repeat(6 << 20)).into()).clone(),
            _ => return None,
        };
        Some(Included { path: request.header.into(), identity: request.header.into(), text })
    }
}
