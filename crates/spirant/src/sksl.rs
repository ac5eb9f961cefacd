//! SkSL, the shading language of Skia. A [`Compiler`](crate::Compiler) takes it like any other [`Source`].
//!
//! ```
//! use spirant::sksl::Kind;
//! use spirant::{Compiler, Source};
//!
//! let effect = "uniform float2 size; half4 main(float2 p) { return half4(p / size, 0, 1); }";
//! let compiled = Compiler::default().compile(&Source::sksl(Kind::Shader, "ramp.rts", effect))?;
//! assert_eq!(compiled.modules[0].stage, spirant::Stage::Fragment);
//! # Ok::<(), spirant::Error>(())
//! ```

use std::path::Path;

use spirant_sksl::Input;
pub use spirant_sksl::{Kind, Settings, UnknownSetting};
use spirant_source::{Excess, Message, Names, Pos, SourceName, Sources, limits};

use crate::inspect::Inspected;
use crate::module::Validity;
use crate::{Api, Compiled, CompiledStage, Diagnostic, Error, Module, Options, Source, SourceKind};

type Problems = Vec<spirant_source::Diagnostic>;

impl Source {
    /// A program in SkSL.
    pub fn sksl(kind: Kind, path: &str, text: impl AsRef<[u8]>) -> Self {
        Self::new(kind, path, text)
    }
}

/// The kind of a file that is named like `ripple.rts` or `mesh.vert.sksl`. Plain `.frag` and `.vert` are GLSL's.
pub(crate) fn kind_of_path(path: &Path) -> Option<SourceKind> {
    let kind = |path: &Path| Kind::of_extension(path.extension()?.to_str()?).map(SourceKind::from);
    match path.extension()?.to_str()? {
        "frag" | "vert" => None,
        "sksl" => kind(path.file_stem()?.as_ref()).or(Some(SourceKind::effect_or(Kind::Fragment))),
        "agsl" => Some(SourceKind::effect_or(Kind::Shader)),
        _ => kind(path),
    }
}

/// Compiles as `skslc` does: the settings are those of `options` alone, and errors are the text that it prints.
pub fn compile_classic(kind: Kind, source: &Source, options: &Options) -> Result<Option<Module<'static>>, String> {
    let mut files = Sources::default();
    let built = build(kind, source, options.sksl, options.module.validate, options, &mut files);
    built.map(|(stage, _)| stage.map(|stage| stage.module)).map_err(|errors| {
        let start = files.files().next().map_or(Pos::NONE, |(_, file)| file.start);
        spirant_sksl::classic_log(&source.text, start, &errors)
    })
}

pub(crate) fn translate(kind: Kind, source: &Source, options: &Options) -> Result<Compiled, Error> {
    let settings = options.sksl.with_comment(&source.text).map_err(|error| Error::in_file(&*source.path, error))?;
    let mut files = Sources::default();
    let (modules, found) = match build(kind, source, settings, false, options, &mut files) {
        Ok((module, warnings)) => (Some(Vec::from_iter(module)), warnings),
        Err(errors) => (None, errors),
    };
    Compiled::of(modules, Diagnostic::resolve_all(&found, &Names::default(), &files), [])
}

pub(crate) fn inspect(kind: Kind, source: &Source, options: &Options, mut files: Sources) -> Inspected {
    let settings = options.sksl.with_comment(&source.text);
    let (errors, names) = match add_file(source, &mut files) {
        Ok(start) => {
            let settings = settings.clone().unwrap_or(options.sksl);
            spirant_sksl::inspect(Input { text: &source.text, start, kind, settings, lints: options.lints }, &mut files)
        }
        Err(errors) => (errors, Names::default()),
    };
    let mut diagnostics = Diagnostic::resolve_all(&errors, &names, &files);
    diagnostics.extend(settings.err().map(|error| Diagnostic::error(error.to_string())));
    (diagnostics, names, files)
}

/// Gives the position of its first byte.
fn add_file(source: &Source, files: &mut Sources) -> Result<Pos, Problems> {
    let name = SourceName::Path(source.path.clone());
    let file = files.add(source.path.clone(), name, source.text.clone(), Pos::NONE).ok_or_else(|| {
        let error = Excess::SourceTooLarge { most: limits::SOURCE_BYTES }.describe(Pos::NONE.into(), &Names::default());
        vec![spirant_source::Diagnostic { classic: "program is too large".into(), ..error }]
    })?;
    Ok(files[file].start)
}

/// The module, unless the target is none and the program is only checked, and the warnings. It is validated if
/// `validates` is set or its interface is laid out by hand.
pub(crate) fn build(
    kind: Kind,
    source: &Source,
    settings: Settings,
    validates: bool,
    options: &Options,
    files: &mut Sources,
) -> Result<(Option<CompiledStage>, Problems), Problems> {
    let input = Input { text: &source.text, start: add_file(source, files)?, kind, settings, lints: options.lints };
    if options.glsl.target.api == Api::None {
        return spirant_sksl::check(input, files).map(|warnings| (None, warnings));
    }
    let (program, warnings) = spirant_sksl::translate(input, files)?;
    let extensions: Vec<_> = program.extensions.iter().map(String::as_str).collect();
    let language = spirant_lower::Options {
        version: options.glsl.target.spirv,
        source_extensions: &extensions,
        entry_point: options.glsl.entry_point.as_deref().unwrap_or(program.entry_point),
        ..Default::default()
    };
    let validity =
        if validates || program.needs_validation { Validity::ToCheck(options.glsl.target) } else { Validity::Checked };
    let module = options.module.make(&program.tree, &program.shader, &program.names, files, language, validity);
    module.map(|module| (Some(module), warnings)).map_err(|diagnostic| vec![*diagnostic])
}
