//! The instructions that constructs of the language become. Every module here is also validated.

mod arguments;
mod constants;
mod control_flow;
mod expressions;
mod interface;
mod memory;
mod qualifiers;
mod specialization;

use spirant::{Options, Source, Stage, Target};

use crate::{instructions, messages_of};

/// A shader and the environment that it is compiled for.
struct Shader {
    stage: Stage,
    environment: &'static str,
    text: String,
}

/// A compute shader of GLSL 4.60 for Vulkan 1.0.
fn shader(globals: &str, body: &str) -> Shader {
    Shader { stage: Stage::Compute, environment: "vulkan1.0", text: format!("{globals}\nvoid main() {{ {body} }}") }
}

impl Shader {
    fn stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    fn on(self, environment: &'static str) -> Self {
        Self { environment, ..self }
    }

    /// Requires extensions, named without their `GL_`.
    fn with(self, extensions: &str) -> Self {
        let lines: String = extensions.split(' ').map(|name| format!("#extension GL_{name} : require\n")).collect();
        Self { text: lines + &self.text, ..self }
    }

    fn input(&self) -> (Options, Source) {
        let (_, target) = Target::named().into_iter().find(|&(name, _)| name == self.environment).unwrap();
        let mut options = Options::default();
        options.target(target);
        (options, Source::new(self.stage, "a", format!("#version 460\n{}", self.text)))
    }

    /// The instructions that contain any of `words`, without their results, and with `%` for each numbered id.
    #[track_caller]
    fn lines(&self, words: &[&str]) -> Vec<String> {
        let (options, source) = self.input();
        let is_numbered = |word: &str| word.strip_prefix('%').is_some_and(|id| id.parse::<u32>().is_ok());
        let tidy = |line: &str| {
            let words = line.split(' ').skip_while(|word| !word.starts_with("Op"));
            words.map(|word| if is_numbered(word) { "%" } else { word }).collect::<Vec<_>>().join(" ")
        };
        instructions(options, &source, words).lines().map(tidy).collect()
    }

    /// Checks the instructions that contain any of `words`.
    #[track_caller]
    fn has(&self, words: &[&str], expected: &[&str]) {
        assert_eq!(self.lines(words), expected);
    }

    /// Checks that the shader is refused with a message that contains `text`.
    #[track_caller]
    fn refused(&self, text: &str) {
        let (options, source) = self.input();
        let messages = messages_of(options, &source);
        assert!(messages.contains(text), "{messages}");
    }

    /// Checks the opcodes of `main`, apart from its first label and its variables.
    #[track_caller]
    fn runs(&self, expected: &str) {
        let lines = self.lines(&["Op"]);
        let opcodes = lines.iter().filter_map(|line| line.split(' ').next()?.strip_prefix("Op"));
        let body = opcodes.skip_while(|&op| op != "Label").skip(1).take_while(|&op| op != "FunctionEnd");
        assert_eq!(body.filter(|&op| op != "Variable").collect::<Vec<_>>().join(" "), expected);
    }
}
