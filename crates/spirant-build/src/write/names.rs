//! Names that give an output away as a slip, such as the `a.frag` that `-o *.frag` makes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use spirant::SourceKind;
use spirant::bindings::SIGNATURE;

use super::place::Place;

/// What the outputs of a run are, which decides the names that they must not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Modules, reports and rules. They take no name of a shader, of assembly or of the manifest, and replace no
    /// `shaders.h`, `bindings.h`, `bindings.ts` or `.rs` file that Spirant did not generate.
    Product,
    /// The text of a shader or of a module. The same holds, but it may end in a plain `.glsl` or `.spvasm`.
    Listing,
    /// Shaders in other languages, and the files that go with those. The same holds, but one may have the name of a
    /// shader unless it would replace a file that Spirant did not [sign](signed).
    Translation,
    /// A user's own file, formatted. Any name will do, but it must be a regular file that is not read-only, and the new
    /// text is on the disk before the old one goes.
    Source,
    /// What a tool writes that Spirant stands in for. Any name will do, as with the original.
    DropIn,
}

impl Role {
    /// Why an output must not go to `given`, which leads to `place`.
    pub(super) fn objection(self, given: &Path, place: &Place) -> Option<&'static str> {
        if self == Self::Source {
            return match place {
                Place::Regular(_, old) => old.permissions().readonly().then_some("the file is read-only"),
                _ => Some("only a regular file can be replaced"),
            };
        }
        let file = place.file().filter(|_| self != Self::DropIn)?;
        let objection = |path| self.objection_to_name(path, place);
        objection(given).or_else(|| (file != given).then(|| objection(file))?)
    }

    fn objection_to_name(self, path: &Path, place: &Place) -> Option<&'static str> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let is_listing = name.ends_with(".glsl") || name.ends_with(".spvasm");
        let is_code = matches!(&*name, "shaders.h" | "bindings.h" | "bindings.ts") || name.ends_with(".rs");
        let is_shader = SourceKind::of_name(path).is_some();
        let is_foreign = || place.occupant().is_some_and(|(path, old)| old.len() > 0 && !is_generated(path));
        if is_shader && self != Self::Translation || is_listing && self == Self::Product {
            Some("the output has the name of a shader")
        } else if name == "spirant.toml" {
            Some("the output has the name of a manifest")
        } else if (is_code || is_shader) && is_foreign() {
            Some("the output would replace a file that Spirant did not generate")
        } else {
            None
        }
    }
}

/// The text of a translation as it is written to `path`. Under the name of a shader it says that it was generated, so
/// that the next run may replace it.
pub fn signed(text: &str, path: &Path) -> String {
    if SourceKind::of_name(path).is_none() {
        return text.into();
    }
    let (version, rest) = split_version(text);
    format!("{version}{SIGNATURE}\n{rest}")
}

/// ESSL allows nothing before `#version`.
fn split_version(text: &str) -> (&str, &str) {
    let length = text.find('\n').filter(|_| text.starts_with("#version")).map_or(0, |end| end + 1);
    text.split_at(length)
}

/// Version control or an editor may have changed its encoding since.
fn is_generated(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(8 * SIGNATURE.len() as u64).read_to_end(&mut start));
    read.is_ok() && split_version(&spirant::decode(&start)).1.starts_with(SIGNATURE)
}
