//! Tries the language server: in Neovim, on folders of shaders, and against the clock.

mod neovim;
mod prefixes;
mod rename;
mod speed;

use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use spirant_editor::{Editor, full_capabilities};
use walkdir::WalkDir;

use crate::process::{command, output, target_folder};
use crate::{Result, root};

const USAGE: &str = "usage: cargo xtask editor CHECK [OPTION]... [PATH]...
  neovim             show a diagnostic, jump into a header and rename across files, in the nvim on the PATH
  rename PATH...     rename each name that a shader declares, and compare the modules
  prefixes PATH...   type each shader in, with a request at the end of each prefix
  speed FILE...      time the answers to a change, and watch the memory
  --spirant PROGRAM  try this program, and not a debug build
  --sample N         take every Nth shader
  --step N           type N bytes at a time, or make N edits for the memory [default: 1, or 10000]
  --peer PROGRAM     time this shader-language-server too";

/// With these, most shaders of any suite compile.
const FLAGS: [&str; 2] = ["--auto-map", "--target-env=vulkan1.3"];

const GLSL_SUFFIXES: &str = "vert tesc tese geom frag comp mesh task rgen rint rahit rchit rmiss rcall";
const OTHER_SUFFIXES: &str = "sksl rts privrts rtcf rtb compute cl";

#[derive(Default)]
struct Options {
    spirant: PathBuf,
    peer: Option<PathBuf>,
    sample: Option<usize>,
    step: Option<usize>,
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &[String]) -> Result {
    let (check, rest) = arguments.split_first().ok_or(USAGE)?;
    let check = match check.as_str() {
        "neovim" => neovim::run,
        "rename" => rename::run,
        "prefixes" => prefixes::run,
        "speed" => speed::run,
        _ => return Err(USAGE.into()),
    };
    let mut options = Options::parse(rest)?;
    if options.spirant.as_os_str().is_empty() {
        output(&mut command(root(), "cargo build --package spirant-cli"))?;
        options.spirant = target_folder().join("debug/spirant");
    }
    check(&options)
}

impl Options {
    fn parse(arguments: &[String]) -> Result<Self> {
        let mut options = Self::default();
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or(USAGE);
            match word.as_str() {
                "--spirant" => options.spirant = absolute(value()?)?,
                "--peer" => options.peer = Some(absolute(value()?)?),
                "--sample" => options.sample = Some(value()?.parse::<std::num::NonZero<_>>()?.get()),
                "--step" => options.step = Some(value()?.parse::<std::num::NonZero<_>>()?.get()),
                _ if word.starts_with('-') => return Err(USAGE.into()),
                _ => options.paths.push(absolute(word)?),
            }
        }
        Ok(options)
    }

    /// Those in UTF-8, each with its text.
    fn shaders(&self) -> Result<Vec<(PathBuf, String)>> {
        let suffixes = || GLSL_SUFFIXES.split(' ').chain(OTHER_SUFFIXES.split(' '));
        let is_shader = |path: &Path| suffixes().any(|suffix| path.extension().is_some_and(|own| own == suffix));
        let entries = self.paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name());
        let paths = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
        let sample = paths.into_iter().filter(|path| is_shader(path)).step_by(self.sample.unwrap_or(1));
        let texts = sample.filter_map(|path| Some((std::fs::read_to_string(&path).ok()?, path)));
        let shaders: Vec<_> = texts.map(|(text, path)| (path, text)).collect();
        if shaders.is_empty() { Err("there are no shaders in these paths".into()) } else { Ok(shaders) }
    }

    fn server(&self) -> Command {
        let mut server = Command::new(&self.spirant);
        server.arg("lsp").args(FLAGS);
        server
    }

    fn editor(&self) -> Result<Editor> {
        Editor::start(&mut self.server(), None, full_capabilities())
    }
}

/// The offset and the text of each word that can be a name, in comments too.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    let names = words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()));
    names.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}
