//! Translation of modules from any producer into other shading languages.

use std::fmt;

use spirant_ir::Section;
use spirant_ir::view::{DebugString, EntryPoint, Line, Text};
use spirant_spirv::read::Module;
use spirant_spirv::reflect::KernelArgument;
use spirant_spirv::text::{FriendlyNames, instruction_text};
use spirant_spirv::{ExecutionModel, ExtSet, Op};
use spirant_translate::{Descriptor, Edit, Language, Options as TranslateOptions, Translation};

use super::validate::read_checked;
use super::{OptimizeOptions, ValidateOptions, ValidationError, validate};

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
/// ```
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
    let editable = read_checked(module, &rules())?;
    let chosen = choose(module, &editable, options)?;
    translate_entry_point(module, editable, options, &chosen[0])
}

/// The same for each of several languages in turn, and for all the entry points that its options allow. The module is
/// validated once. There is an error for each language that fails.
pub fn translate_all(
    module: &Module<'_>,
    wanted: &[TranslateOptions],
) -> Result<Vec<Translation>, Vec<TranslateError>> {
    let checked = wanted.first().map(|_| read_checked(module, &rules()));
    let mut first = checked.transpose().map_err(|error| vec![error.into()])?;
    let mut translations = Vec::new();
    let mut errors = Vec::new();
    for options in wanted {
        errors.extend(translate_each(module, first.take(), options, &mut translations).err());
    }
    errors.dedup();
    if errors.is_empty() { Ok(translations) } else { Err(errors) }
}

/// The images and samplers that a translation for OpenGL would join, in the order of their first uses.
#[cfg(feature = "to-glsl")]
#[doc(hidden)]
pub fn joined_samplers(
    module: &Module<'_>,
    options: &TranslateOptions,
) -> Result<Vec<spirant_translate::Origin>, TranslateError> {
    let mut editable = read_checked(module, &rules())?;
    let chosen = choose(module, &editable, options)?;
    let outcome = spirant_translate::glsl::joined_samplers(&mut editable, options);
    outcome.map_err(|refusal| explain(module, &editable, &refusal.traced(&editable), options, &chosen[0].name))
}

/// The translators take all that the optimizer takes.
fn rules() -> ValidateOptions {
    OptimizeOptions::default().validation
}

pub(crate) fn check(module: &Module<'_>) -> Result<(), ValidationError> {
    validate(module, &rules())
}

/// Adds a translation of each entry point that the options allow.
pub(crate) fn translate_valid(
    module: &Module<'_>,
    options: &TranslateOptions,
    translations: &mut Vec<Translation>,
) -> Result<(), TranslateError> {
    translate_each(module, None, options, translations)
}

/// `editable` is the module, if it has been read already.
fn translate_each(
    module: &Module<'_>,
    editable: Option<spirant_ir::Module>,
    options: &TranslateOptions,
    translations: &mut Vec<Translation>,
) -> Result<(), TranslateError> {
    let editable = editable.map_or_else(|| spirant_ir::Module::read(module), Ok)?;
    let chosen = choose(module, &editable, options)?;
    let copies = std::iter::once(Ok(editable)).chain(std::iter::repeat_with(|| spirant_ir::Module::read(module)));
    for (entry_point, copy) in chosen.iter().zip(copies) {
        translations.push(translate_entry_point(module, copy?, options, entry_point)?);
    }
    Ok(())
}

/// An entry point to translate.
struct Entry {
    name: String,
    stage: ExecutionModel,
    /// What is done before the user's edits.
    edits: Vec<Edit>,
}

/// The entry points that the options allow. There is at least one.
fn choose(
    module: &Module<'_>,
    editable: &spirant_ir::Module,
    options: &TranslateOptions,
) -> Result<Vec<Entry>, TranslateError> {
    let declared = editable.section(Section::EntryPoints).iter().filter_map(|&id| editable.get::<EntryPoint>(id));
    let entries = declared.map(|entry| (lossy(entry.name), entry.model));
    let (chosen, others): (Vec<_>, _) = entries.partition(|(name, stage)| options.allows(name, *stage));
    if chosen.is_empty() {
        return Err(TranslateError::NoEntryPoint(others));
    }
    let arguments = if has_kernels(module) { super::reflect(module)?.kernel_arguments } else { Vec::new() };
    let entry = |(name, stage): (String, _)| Entry { edits: kernel_edits(&name, &arguments), name, stage };
    Ok(chosen.into_iter().map(entry).collect())
}

fn has_kernels(module: &Module<'_>) -> bool {
    let heading = module.instructions().take_while(|instruction| instruction.op() != Op::MemoryModel);
    let mut imports = heading.filter(|instruction| instruction.op() == Op::ExtInstImport);
    imports.any(|import| ExtSet::from_import_name(import.string(2).as_bytes()) == Some(ExtSet::ClspvReflection))
}

/// The names of a kernel's arguments are only in its reflection, and other kernels use the same bindings.
fn kernel_edits(kernel: &str, arguments: &[KernelArgument]) -> Vec<Edit> {
    let own = arguments.iter().filter(|argument| argument.kernel == kernel && !argument.name.is_empty());
    // Those that are passed by value share a buffer.
    let naming = own.filter(|argument| argument.offset.is_none()).filter_map(|argument| {
        let descriptor = Descriptor { set: argument.set?, binding: argument.binding? };
        Some(Edit::RenameResource(descriptor, argument.name.clone()))
    });
    (!arguments.is_empty()).then_some(Edit::RemoveUnusedVariables).into_iter().chain(naming).collect()
}

fn translate_entry_point(
    module: &Module<'_>,
    mut editable: spirant_ir::Module,
    options: &TranslateOptions,
    Entry { name, stage, edits }: &Entry,
) -> Result<Translation, TranslateError> {
    let language = options.language;
    let mut options = options.clone();
    options.entry_point = Some(name.clone());
    options.stage = Some(*stage);
    options.edits.splice(..0, edits.iter().cloned());
    let outcome = spirant_translate::translate(&mut editable, &options).ok_or(TranslateError::Unavailable(language))?;
    outcome.map_err(|refusal| explain(module, &editable, &refusal, &options, name))
}

#[cold]
fn explain(
    module: &Module<'_>,
    editable: &spirant_ir::Module,
    refusal: &spirant_translate::Refusal,
    options: &TranslateOptions,
    entry_point: &str,
) -> TranslateError {
    let offset = spirant_ir::Module::offset_in(module, refusal.at);
    TranslateError::Refused(Box::new(Refusal {
        language: options.stated_language(),
        entry_point: entry_point.into(),
        instruction: offset.map(|offset| instruction_text(module, &FriendlyNames::new(module), offset)),
        line: refusal.line.and_then(|line| source_line(editable, line)),
        lacked: refusal.lacked.clone(),
    }))
}

fn source_line(module: &spirant_ir::Module, line: spirant_ir::Id) -> Option<(String, u32)> {
    let Line { file, line, .. } = module.get(line)?;
    Some((lossy(module.get::<DebugString>(file)?.text), line))
}

fn lossy(text: Text<'_>) -> String {
    String::from_utf8_lossy(&text.to_bytes()).into_owned()
}
