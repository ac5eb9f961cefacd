//! The command line of the benchmark.

use std::path::{PathBuf, absolute};

use super::features::{FEATURES, Feature};
use super::inputs::{INPUTS, Input};
use super::tools::Interface;
use crate::Result;

const USAGE: &str = "usage: cargo xtask bench [OPTION]... [NAME]...
  --dist FOLDER       time this distribution, and do not make one
  --darktable FOLDER  where darktable's kernels are
  --hashcat FOLDER    where hashcat's kernels are
  --scale FACTOR      make the large inputs this many times as large
  --inputs FOLDER     only write the inputs there
  --write             put the results of a whole run in docs/benchmark.md and docs/speed.svg
Names select among the features, the inputs and the interfaces:";

#[derive(Default)]
pub struct Options {
    pub dist: Option<PathBuf>,
    pub inputs: Option<PathBuf>,
    /// The folder of each input that comes from outside the project.
    pub corpora: Vec<(String, PathBuf)>,
    pub scale: usize,
    pub writes_docs: bool,
    names: Vec<String>,
}

impl Options {
    pub fn parse(arguments: &[String]) -> Result<Self> {
        let (mut options, mut words) = (Self { scale: 1, ..Self::default() }, arguments.iter());
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or(format!("{word} needs a value"));
            match word.as_str() {
                "--dist" => options.dist = Some(absolute(value()?)?),
                "--inputs" => options.inputs = Some(value()?.into()),
                "--darktable" | "--hashcat" => options.corpora.push((word[2..].into(), value()?.into())),
                "--scale" => options.scale = value()?.parse()?,
                "--write" => options.writes_docs = true,
                name if choices().concat().contains(&name) => options.names.push(name.into()),
                _ => return Err(format!("{USAGE}\n  {}", choices().map(|names| names.join(" ")).join("\n  ")).into()),
            }
        }
        if options.writes_docs && (options.scale != 1 || !options.names.is_empty()) {
            return Err("--write takes a whole run at the usual scale".into());
        }
        Ok(options)
    }

    pub fn selects(&self, (feature, input): (&Feature, &Input)) -> bool {
        let [features, inputs, _] = choices();
        self.selects_among(&features, feature.name) && self.selects_among(&inputs, input.name)
    }

    pub fn interfaces(&self) -> Vec<Interface> {
        let [.., interfaces] = choices();
        Interface::ALL.into_iter().filter(|interface| self.selects_among(&interfaces, interface.name())).collect()
    }

    /// To name none of a kind is to select them all.
    fn selects_among(&self, kind: &[&str], name: &str) -> bool {
        let is_named = |name: &str| self.names.iter().any(|named| named == name);
        is_named(name) || !kind.iter().copied().any(is_named)
    }
}

/// The names of the features, of the inputs, and of the interfaces.
fn choices() -> [Vec<&'static str>; 3] {
    [
        FEATURES.iter().map(|feature| feature.name).collect(),
        INPUTS.iter().map(|input| input.name).collect(),
        Interface::ALL.map(Interface::name).into(),
    ]
}
