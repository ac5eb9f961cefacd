//! What can be written in a directive.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use spirant::Language;
use spirant_glsl::Ext;
use spirant_source::recorder::{Description, Sort, Topic};

use super::Completions;
use crate::Workspace;
use crate::text::{Include, Tokens};

const C_DIRECTIVES: &str = "define undef if ifdef ifndef elif else endif include line error pragma";
const GLSL_VERSIONS: &str = "460 450 440 430 420 410 400 330 150 140 130 120 110 320 310 300 100";
/// Those that are macros only if the options allow them, and so are not in the prelude.
const OPTIONAL_EXTENSIONS: &str = "cl_khr_fp16 cl_khr_fp64";

fn keyword(word: &str) -> Description {
    Description::declared(Sort::Keyword, &[], word)
}

fn keywords(list: &str) -> Vec<Description> {
    list.split(' ').map(keyword).collect()
}

impl Workspace {
    /// The words that can be the last of the tokens, which is in the directive that starts at `hash`.
    pub(super) fn in_directive(&mut self, path: &Arc<str>, tokens: &Tokens<'_>, hash: usize) -> Vec<Description> {
        let words: Vec<_> = (hash + 1..tokens.len() - 1).map(|index| tokens.word(index)).collect();
        match (self.language(path), &words[..]) {
            (Language::Glsl, []) => [keywords(C_DIRECTIVES), keywords("version extension")].concat(),
            (Language::OpenCl, []) => [keywords(C_DIRECTIVES), keywords("warning")].concat(),
            (Language::Sksl(_), []) => keywords("version extension"),
            (Language::Sksl(_), ["version"]) => keywords("100 300"),
            (Language::Glsl, ["version"]) => keywords(GLSL_VERSIONS),
            (Language::Glsl, ["version", _]) => keywords("core compatibility es"),
            (_, ["extension"]) => Ext::rows().iter().map(|row| keyword(row.name)).collect(),
            (_, ["extension", _, ":"]) => keywords("require enable warn disable"),
            (_, ["pragma", "OPENCL", "EXTENSION", _, ":"]) => keywords("enable disable"),
            (_, ["pragma", "OPENCL", "EXTENSION"]) => {
                let macros = self.ask(path, tokens, hash, Topic::Members).macros;
                let extensions = macros.iter().filter(|defined| defined.name.starts_with("cl_"));
                extensions.map(|defined| keyword(&defined.name)).chain(keywords(OPTIONAL_EXTENSIONS)).collect()
            }
            (_, ["if" | "elif" | "ifdef" | "ifndef" | "undef", ..]) => {
                self.ask(path, tokens, hash, Topic::Members).macros
            }
            _ => Vec::new(),
        }
    }

    /// The files and folders that can go on from an unfinished `#include`, which ends at `offset`.
    pub(super) fn paths(&mut self, path: &Arc<str>, include: &Include<'_>, offset: usize) -> Completions {
        let (inner, typed) = include.header.rsplit_once('/').unwrap_or(("", include.header));
        let own = Path::new(&**path);
        let search_path = self.units(path).swap_remove(0).project.search_path.clone();
        let beside = own.parent().filter(|_| !include.is_system);
        let folders = beside.into_iter().chain(search_path.iter().map(AsRef::as_ref));
        let entries =
            folders.flat_map(|folder| fs::read_dir(Path::new(".").join(folder).join(inner))).flatten().flatten();
        let names = entries.filter(|entry| entry.path() != own).filter_map(|entry| {
            let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            let is_source = crate::is_header(name.as_ref()) || spirant::SourceKind::of_name(name.as_ref()).is_some();
            if entry.path().is_dir() { Some(name + "/") } else { is_source.then_some(name) }
        });
        let names: BTreeSet<_> = names.collect();
        Completions::Paths { typed: offset - typed.len()..offset, names: names.into_iter().collect() }
    }
}
