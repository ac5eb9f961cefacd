//! Which shaders from OpenGL belong together. Their stages agree by name, so each must be compiled with the others.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use spirant::{Language, SourceKind, Stage};

/// The stage of a shader in GLSL that is a part of a graphics pipeline, if its name tells that.
pub fn graphics_stage(path: &Path) -> Option<Stage> {
    let kind = SourceKind::of_name(path).filter(|kind| kind.language() == Language::Glsl)?;
    Some(kind.stage()).filter(|&stage| stage <= Stage::Fragment)
}

/// `sky` for `sky.vert` and for `sky.frag.glsl`.
fn stem(path: &Path) -> PathBuf {
    let is_suffixed = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("glsl"));
    if is_suffixed { path.with_extension("").with_extension("") } else { path.with_extension("") }
}

/// The indices of the shaders of each program: those whose paths differ only in the stage, and that are of one variant.
pub fn programs_by_name<'a>(shaders: impl IntoIterator<Item = (&'a Path, impl Hash + Eq)>) -> Vec<Vec<usize>> {
    let mut programs = Vec::<Vec<usize>>::new();
    let mut open = HashMap::<_, (usize, Vec<Stage>)>::new();
    for (index, (path, variant)) in shaders.into_iter().enumerate() {
        let Some(stage) = graphics_stage(path) else {
            programs.push(vec![index]);
            continue;
        };
        let (program, stages) = open.entry((stem(path), variant)).or_insert((programs.len(), Vec::new()));
        if stages.contains(&stage) {
            (*program, *stages) = (programs.len(), Vec::new());
        }
        stages.push(stage);
        match programs.get_mut(*program) {
            Some(program) => program.push(index),
            None => programs.push(vec![index]),
        }
    }
    programs
}
