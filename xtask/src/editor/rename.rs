//! Renames each name that a shader declares, through the protocol. The stripped module must stay the same.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use spirant_editor::{Editor, apply, at, offset, path_of, position, uri_of};

use super::{FLAGS, Options, words};
use crate::process::output;
use crate::{Result, dist};

const FRESH: &str = "freshlyNamed";

#[derive(Default)]
struct Tally {
    shaders: usize,
    renamed: usize,
    /// By the reason, for names that the shader declares.
    refused: BTreeMap<String, usize>,
    faults: usize,
}

/// A copy of a shader that compiles, which is open in the editor.
struct Trial<'a> {
    spirant: &'a Path,
    path: PathBuf,
    module: Vec<u8>,
}

pub fn run(options: &Options) -> Result {
    let mut editor = options.editor()?;
    let mut tally = Tally::default();
    for (original, text) in options.shaders()? {
        // Editors drop a byte-order mark, and our stand-in does not count lines that end in CR alone.
        if text.starts_with('\u{feff}') || text.replace("\r\n", "").contains('\r') {
            continue;
        }
        let Some(module) = compile(&options.spirant, &original)? else { continue };
        let folder = tempfile::tempdir()?;
        let path = copy(&original, &text, folder.path())?;
        if compile(&options.spirant, &path)?.as_ref() == Some(&module) {
            tally.shaders += 1;
            let mut complain = |name: &str, what: &str| println!("{}: `{name}`: {what}", original.display());
            Trial { spirant: &options.spirant, path, module }.rename_all(
                &mut editor,
                &text,
                &mut tally,
                &mut complain,
            )?;
        }
    }
    let Tally { shaders, renamed, refused, faults } = tally;
    println!("{shaders} shaders compile; {renamed} names were renamed, of which {faults} went wrong");
    refused.iter().for_each(|(reason, count)| println!("{count} were refused: {reason}"));
    if faults == 0 && renamed > 0 { Ok(()) } else { Err("renaming has failed".into()) }
}

/// With the files beside it, if it may include any.
fn copy(original: &Path, text: &str, folder: &Path) -> Result<PathBuf> {
    if let Some(beside) = original.parent().filter(|_| text.contains("#include")) {
        dist::copy(beside, folder)?;
    }
    let path = folder.join(original.file_name().unwrap_or_default());
    fs::write(&path, text)?;
    Ok(path)
}

fn compile(spirant: &Path, path: &Path) -> Result<Option<Vec<u8>>> {
    let output = Command::new(spirant).args(FLAGS).args(["--strip", "-o", "-"]).arg(path).output()?;
    Ok(output.status.success().then_some(output.stdout))
}

impl Trial<'_> {
    fn rename_all(
        &self,
        editor: &mut Editor,
        text: &str,
        tally: &mut Tally,
        complain: &mut dyn FnMut(&str, &str),
    ) -> Result {
        let uri = uri_of(&self.path);
        editor.open(&uri, "", text)?;
        let mut done = HashSet::new();
        for (start, name) in words(text) {
            if done.contains(&start) {
                continue;
            }
            let mut parameters = at(&uri, position(text, start));
            parameters["newName"] = FRESH.into();
            match editor.request("textDocument/rename", parameters)? {
                Ok(edit) => {
                    let edits = edit["changes"][&uri].as_array().into_iter().flatten();
                    done.extend(edits.map(|edit| offset(text, &edit["range"]["start"])));
                    tally.renamed += 1;
                    if !self.survives(&edit, name)? {
                        tally.faults += 1;
                        complain(name, "the module has changed");
                    }
                }
                Err(error) if ["no declared name", "built in"].iter().any(|it| error.message.contains(it)) => {}
                Err(error) => {
                    complain(name, &error.message);
                    let reason = error.message.rsplit_once(" in ").map_or(&*error.message, |(reason, _)| reason);
                    *tally.refused.entry(reason.into()).or_default() += 1;
                }
            }
        }
        editor.close(&uri)
    }

    /// Makes the edit, compiles, and puts the files back.
    fn survives(&self, edit: &Value, old: &str) -> Result<bool> {
        let mut originals = Vec::new();
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            let text = fs::read_to_string(path_of(uri))?;
            fs::write(path_of(uri), apply(&text, edits))?;
            originals.push((path_of(uri), text));
        }
        let module = compile(self.spirant, &self.path)?;
        originals.into_iter().try_for_each(|(path, text)| fs::write(path, text))?;
        let Some(module) = module else { return Ok(false) };
        // The names of kernels and their arguments are for the host, and are never stripped.
        Ok(module == self.module || self.listing(&module)?.replace(FRESH, old) == self.listing(&self.module)?)
    }

    fn listing(&self, module: &[u8]) -> Result<String> {
        let path = self.path.with_added_extension("spv");
        fs::write(&path, module)?;
        output(Command::new(self.spirant).args(["spirv-dis", "--raw-id"]).arg(path))
    }
}
