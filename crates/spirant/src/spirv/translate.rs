//! Translation of modules from any producer into other shading languages.

use std::fmt;

use spirant_ir::Section;
use spirant_ir::view::{DebugString, EntryPoint, Line, Text};
use spirant_spirv::ExecutionModel;
use spirant_spirv::read::Module;
use spirant_spirv::text::{FriendlyNames, instruction_text};
use spirant_translate::{Language, Options as TranslateOptions, Translation};

use super::{OptimizeOptions, ValidationError, validate};

/// Why [`translate`] gave no text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TranslateError {
    /// The input breaks a rule.
    Invalid(ValidationError),
    /// There is no such version, or the cargo feature for the language is off.
    Unavailable(Language),
    /// No entry point is the one that the options ask for. These are the names and stages of those that there are.
    NoEntryPoint(Vec<(String, ExecutionModel)>),
    /// The language cannot express the module.
    Refused(Box<Refusal>),
}

/// Something that a module needs, and a language lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The language that was asked for.
    pub language: Language,
    /// What it lacks, as it would follow "WGSL has no".
    pub lacked: String,
    /// The name of the entry point that needs it.
    pub entry_point: String,
    /// The instruction, variable or type that needs it, as the disassembler prints it.
    pub instruction: Option<String>,
    /// The file and the line of that instruction, if the module has debug information.
    pub line: Option<(String, u32)>,
}

impl fmt::Display for TranslateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(error) => error.fmt(f),
            Self::Unavailable(language) if !language.exists() => write!(f, "there is no {language}"),
            Self::Unavailable(language) => {
                write!(f, "{language} needs the cargo feature `to-{}`", language.family().name())
            }
            Self::NoEntryPoint(known) if known.is_empty() => f.write_str("the module has no entry point"),
            Self::NoEntryPoint(known) => {
                let known: Vec<_> = known.iter().map(|(name, stage)| format!("`{name}` ({stage:?})")).collect();
                write!(f, "there is no such entry point, only {}", known.join(", "))
            }
            Self::Refused(refusal) => {
                write!(f, "{} has no {}", refusal.language, refusal.lacked)?;
                refusal.line.iter().try_for_each(|(file, line)| write!(f, ", which {file}:{line} needs"))?;
                refusal.instruction.iter().try_for_each(|instruction| write!(f, "\n  {instruction}"))
            }
        }
    }
}

impl std::error::Error for TranslateError {}

impl<E: Into<ValidationError>> From<E> for TranslateError {
    fn from(error: E) -> Self {
        Self::Invalid(error.into())
    }
}

/// The text of one entry point in another language, and where its resources went. An invalid module is refused.
///
/// ```no_run
/// use spirant::spirv::{self, translation::Language};
/// use spirant::{Compiler, Source, Stage};
///
/// let text = "#version 450
///     layout(set = 1, binding = 2) uniform Light { vec4 tint; } light;
///     layout(location = 0) out vec4 color;
///     void main() { color = light.tint; }";
/// let compiled = Compiler::default().compile(&Source::new(Stage::Fragment, "tint.frag", text))?;
///
/// let wgsl = spirv::translate(compiled.module().unwrap(), &Language::Wgsl.into())?;
/// assert!(wgsl.text.contains("@group(1) @binding(2)"));
/// assert_eq!(wgsl.resources[0].place.unwrap().binding, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn translate(module: &Module<'_>, options: &TranslateOptions) -> Result<Translation, TranslateError> {
    check(module)?;
    let (editable, mut chosen) = read(module, options)?;
    translate_entry_point(module, editable, &chosen.swap_remove(0))
}

/// The same for the stages of one program. For each module, it translates all the entry points that the options allow.
/// An error comes with the position of its module.
pub fn translate_program(
    modules: &[&Module<'_>],
    options: &TranslateOptions,
) -> Result<Vec<Vec<Translation>>, (usize, TranslateError)> {
    for (position, module) in modules.iter().enumerate() {
        check(module).map_err(|error| (position, error.into()))?;
    }
    translate_valid(modules, options)
}

/// The translators take all that the optimizer takes.
pub(crate) fn check(module: &Module<'_>) -> Result<(), ValidationError> {
    validate(module, &OptimizeOptions::default().validation)
}

pub(crate) fn translate_valid(
    modules: &[&Module<'_>],
    options: &TranslateOptions,
) -> Result<Vec<Vec<Translation>>, (usize, TranslateError)> {
    let translate_module = |module: &Module<'_>| -> Result<Vec<_>, _> {
        let (editable, chosen) = read(module, options)?;
        let copies = std::iter::once(Ok(editable)).chain(std::iter::repeat_with(|| spirant_ir::Module::read(module)));
        chosen.iter().zip(copies).map(|(options, copy)| translate_entry_point(module, copy?, options)).collect()
    };
    let placed =
        |(position, module): (usize, &&Module<'_>)| translate_module(module).map_err(|error| (position, error));
    modules.iter().enumerate().map(placed).collect()
}

/// The module, and options for each entry point that `options` allow. There is at least one.
fn read(
    module: &Module<'_>,
    options: &TranslateOptions,
) -> Result<(spirant_ir::Module, Vec<TranslateOptions>), TranslateError> {
    let editable = spirant_ir::Module::read(module)?;
    let declared = editable.section(Section::EntryPoints).iter().filter_map(|&id| editable.get::<EntryPoint>(id));
    let known: Vec<_> = declared.map(|entry| (lossy(entry.name), entry.model)).collect();
    let allowed = known.iter().filter(|(name, stage)| options.allows(name, *stage));
    let narrowed = |(name, stage): &(String, ExecutionModel)| {
        let mut options = options.clone();
        options.entry_point = Some(name.clone());
        options.stage = Some(*stage);
        options
    };
    let chosen: Vec<_> = allowed.map(narrowed).collect();
    if chosen.is_empty() { Err(TranslateError::NoEntryPoint(known)) } else { Ok((editable, chosen)) }
}

fn translate_entry_point(
    module: &Module<'_>,
    mut editable: spirant_ir::Module,
    options: &TranslateOptions,
) -> Result<Translation, TranslateError> {
    let language = options.language;
    let refusal =
        match spirant_translate::translate(&mut editable, options).ok_or(TranslateError::Unavailable(language))? {
            Ok(translation) => return Ok(translation),
            Err(refusal) => refusal,
        };
    let offset = spirant_ir::Module::offset_in(module, refusal.at);
    Err(TranslateError::Refused(Box::new(Refusal {
        language,
        entry_point: options.entry_point.clone().unwrap_or_default(),
        instruction: offset.map(|offset| instruction_text(module, &FriendlyNames::new(module), offset)),
        line: refusal.line.and_then(|line| source_line(&editable, line)),
        lacked: refusal.lacked,
    })))
}

fn source_line(module: &spirant_ir::Module, line: spirant_ir::Id) -> Option<(String, u32)> {
    let Line { file, line, .. } = module.get(line)?;
    Some((lossy(module.get::<DebugString>(file)?.text), line))
}

fn lossy(text: Text<'_>) -> String {
    String::from_utf8_lossy(&text.to_bytes()).into_owned()
}
