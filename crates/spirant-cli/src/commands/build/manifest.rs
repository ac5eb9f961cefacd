//! `spirant.toml`. Its paths start from its own folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use spirant::{DebugLevel, Diagnostic, Error};
use spirant_bridge::words::{self, default_version, opencl, source_kind};
use spirant_bridge::{FromOpengl, Optimization, Replacement, TranslateOptions, Verdict};
use spirant_build::{Destination, Job, Project};

use super::{Format, Plan};
use crate::commands::Result;
use crate::commands::bindings::{self, Deriving};
use crate::files;

/// The folder that is written to unless another is named.
pub const OUTPUT: &str = "spirv";
/// A few short lists multiply to more than any machine can hold.
const MOST_JOBS: usize = 1_000_000;

type Defines = BTreeMap<String, Replacement>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Manifest {
    output: Option<PathBuf>,
    format: Option<Format>,
    reflect: bool,
    bindings: Vec<String>,
    derive: Vec<String>,
    target_env: Option<String>,
    cl_std: Option<String>,
    cl_options: Vec<String>,
    optimize: Option<Optimization>,
    debug: bool,
    strip: bool,
    auto_map: bool,
    from_opengl: Option<FromOpengl>,
    default_version: Option<Replacement>,
    prelude: Option<PathBuf>,
    include: Vec<PathBuf>,
    defines: Defines,
    /// By the code of a warning, or `all`.
    lints: BTreeMap<String, Verdict>,
    to: Vec<String>,
    /// By the name of a language, which need not be in `to` as well.
    translate: BTreeMap<String, Translating>,
    shader: Vec<Shader>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Translating {
    places: BTreeMap<String, String>,
    flip_y: bool,
    fix_clip_space: bool,
    settings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shader {
    source: PathBuf,
    stage: Option<String>,
    name: Option<String>,
    #[serde(default)]
    defines: Defines,
    /// Named sets of macros.
    #[serde(default)]
    variants: BTreeMap<String, Defines>,
    /// The values of each macro, to be taken in every combination.
    #[serde(default)]
    matrix: BTreeMap<String, Vec<Replacement>>,
}

fn spelt(defines: &Defines) -> Vec<(String, String)> {
    defines.iter().map(|(name, replacement)| (name.clone(), replacement.text())).collect()
}

pub fn read(path: &Path) -> std::result::Result<Plan, Error> {
    let text = spirant::decode(&files::read(path).map_err(|error| Error::in_file(path, error))?);
    let manifest = parse(path, &text)?;
    let is_empty = manifest.shader.is_empty();
    let plan = plan(manifest, path).map_err(|fault| Error::in_file(path, fault))?;
    if is_empty { Err(Error::in_file(path, "there is no [[shader]] to build")) } else { Ok(plan) }
}

/// For an editor, to which a manifest is of use even if it lists no shader.
pub fn project_of_manifest(path: &Path, text: &str) -> std::result::Result<Project, Error> {
    Ok(plan(parse(path, text)?, path).map_err(|fault| Error::in_file(path, fault))?.project)
}

fn parse(path: &Path, text: &str) -> std::result::Result<Manifest, Error> {
    toml::from_str(text).map_err(|error| match error.span() {
        Some(bytes) => Diagnostic::in_text(&path.to_string_lossy(), text.as_bytes(), bytes, error.message()).into(),
        None => Error::in_file(path, error.message()),
    })
}

fn plan(mut manifest: Manifest, path: &Path) -> Result<Plan> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut project = Project::default();
    project.manifest = Some(path.into());
    if let Some(name) = &manifest.target_env {
        project.target = words::target(name)?;
    }
    project.opencl_standard = manifest.cl_std.as_deref().map(opencl::standard).transpose()?;
    manifest.cl_options.iter().try_for_each(|option| opencl::apply(&mut project.opencl, option))?;
    project.optimize = manifest.optimize.map(Optimization::goal);
    project.debug = manifest.debug.then_some(DebugLevel::SymbolsAndText);
    project.strip_names = manifest.strip;
    project.auto_map = manifest.auto_map;
    project.from_opengl = manifest.from_opengl.as_ref().map_or(Ok(None), FromOpengl::surface)?;
    project.default_version = manifest.default_version.map(|version| default_version(&version.text())).transpose()?;
    project.prelude = manifest.prelude.map(|path| folder.join(path));
    project.lints = Verdict::lints(&manifest.lints)?;
    project.search_path = manifest.include.iter().map(|path| folder.join(path)).collect();
    project.defines = spelt(&manifest.defines);
    for name in manifest.to {
        manifest.translate.entry(name).or_default();
    }
    for (name, Translating { places, flip_y, fix_clip_space, settings }) in manifest.translate {
        let options =
            TranslateOptions { to: Some(name), places, flip_y, fix_clip_space, settings, ..Default::default() };
        project.translate(options.resolve()?);
    }
    let languages = manifest.bindings.iter().map(|name| bindings::language(name)).collect::<Result<Vec<_>>>()?;
    Deriving { derive: manifest.derive }.add_to(&languages, &mut project.bindings)?;
    for shader in &manifest.shader {
        shader.add_to(&mut project, folder).map_err(|fault| format!("{}: {fault}", shader.source.display()))?;
    }
    let mut destination = Destination::new(folder.join(manifest.output.unwrap_or(OUTPUT.into())));
    destination.form = manifest.format.map(Format::form).unwrap_or_default();
    destination.reflects = manifest.reflect;
    Ok(Plan { project, destination })
}

impl Shader {
    fn add_to(&self, project: &mut Project, folder: &Path) -> Result<()> {
        let kind = self.stage.as_deref().map(source_kind).transpose()?;
        let before = project.jobs.len();
        let mut jobs = project.add(folder.join(&self.source)).jobs.split_off(before);
        for job in &mut jobs {
            job.kind = kind;
            job.defines = spelt(&self.defines);
            self.name.iter().for_each(|name| job.name.clone_from(name));
        }
        let variants: Vec<_> = self.variants.iter().map(|(name, defines)| (name.clone(), spelt(defines))).collect();
        let axes = self.matrix.iter().map(|(name, values)| {
            let choice = |text: String| (format!("{name}_{text}"), vec![(name.clone(), text)]);
            values.iter().map(Replacement::text).map(choice).collect()
        });
        for axis in Some(variants).filter(|variants| !variants.is_empty()).into_iter().chain(axes) {
            if axis.is_empty() {
                return Err("a macro of the matrix has no values".into());
            } else if before + jobs.len().saturating_mul(axis.len()) > MOST_JOBS {
                return Err(format!("there are more than {MOST_JOBS} variants"));
            }
            jobs =
                jobs.iter().flat_map(|job| axis.iter().map(|(label, defines)| varied(job, label, defines))).collect();
        }
        project.jobs.append(&mut jobs);
        Ok(())
    }
}

fn varied(job: &Job, label: &str, defines: &[(String, String)]) -> Job {
    let label = label.replace(|character: char| !character.is_ascii_alphanumeric() && character != '-', "_");
    let mut varied = job.clone();
    varied.name = format!("{}.{label}", job.name);
    varied.defines.extend_from_slice(defines);
    varied
}
