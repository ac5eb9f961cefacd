//! What the tools are given: files made from the templates in `xtask/bench/inputs`, and other projects' kernels.

use std::fs;
use std::path::{Path, PathBuf};

use super::options::Options;
use crate::{Result, dist, root, template};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Small,
    /// A tenth of the large one, to tell how costs grow.
    Tenth,
    Large,
}

pub struct Input {
    pub name: &'static str,
    origin: Origin,
}

enum Origin {
    /// The `n` of each size.
    Template { small: usize, large: usize },
    /// A folder outside the project. Without a list of kernels, all are taken.
    Corpus { flags: &'static str, kernels: Option<&'static str> },
}

const fn template(name: &'static str, small: usize, large: usize) -> Input {
    Input { name, origin: Origin::Template { small, large } }
}

pub static INPUTS: &[Input] = &[
    template("uber", 2, 300),
    template("rays", 2, 200),
    template("post", 2, 210),
    template("tube", 1, 20),
    template("matrix", 2, 300),
    template("network", 1, 150),
    template("errors", 5, 1000),
    template("units", 2, 300),
    template("variants", 2, 40),
    template("effect", 2, 500),
    template("kernels", 1, 150),
    Input { name: "darktable", origin: Origin::Corpus { flags: "-I.", kernels: None } },
    Input { name: "hashcat", origin: Origin::Corpus { flags: HASHCAT_FLAGS, kernels: Some(HASHCAT_KERNELS) } },
];

/// What hashcat defines for a GPU of no known vendor.
const HASHCAT_FLAGS: &str = "-I. -DKERNEL_STATIC -DINCLUDE_PATH=. -DXM2S(x)=#x -DM2S(x)=XM2S(x) -DVENDOR_ID=64 \
    -DLOCAL_MEM_TYPE=1 -DCUDA_ARCH=0 -DVECT_SIZE=1 -DDEVICE_TYPE=4 -DDGST_R0=0 -DDGST_R1=1 -DDGST_R2=2 -DDGST_R3=3 \
    -DDGST_ELEM=4 -DKERN_TYPE=0 -DATTACK_EXEC=11 -DATTACK_KERN=0 -DATTACK_MODE=0 -DFIXED_LOCAL_SIZE=8";

/// Twenty different algorithms, among all the kinds of attack.
const HASHCAT_KERNELS: &str = "m00000_a0-pure m00100_a3-optimized m00400-pure m00500-pure m00600_a0-pure \
    m00900_a1-optimized m01000_a3-pure m01400_a1-pure m01500_a0-pure m01700_a3-optimized m01800-pure m03200-pure \
    m06000_a0-pure m06100_a0-pure m10900-pure m11700_a0-pure m13100_a0-pure m13400-pure m17400_a0-optimized m22000-pure";

/// An input that has been written out.
pub struct Files {
    pub folder: PathBuf,
    /// The files to compile, as opposed to those that they include.
    pub sources: Vec<String>,
    flags: &'static str,
}

impl Files {
    /// The command lines that `arguments` stands for: one, or with the word `EACH`, one for each source.
    pub fn expand(&self, arguments: &str) -> Vec<Vec<String>> {
        let (all, count) = (self.sources.join(" "), if arguments.contains("EACH") { self.sources.len() } else { 1 });
        let line = |source: &String| {
            let words = arguments.split(' ').map(|word| match word {
                "ALL" => &all,
                "EACH" | "FIRST" => source,
                "SUFFIX" => source.rsplit('.').next().unwrap_or_default(),
                "FLAGS" => self.flags,
                "VULKAN" => "--target-env vulkan1.2",
                _ => word,
            });
            words.flat_map(str::split_whitespace).map(String::from).collect()
        };
        self.sources[..count].iter().map(line).collect()
    }
}

/// Writes each size of each template as `FOLDER/SIZE/NAME`.
pub fn write_all(folder: &Path, options: &Options) -> Result {
    for input in INPUTS.iter().filter(|input| matches!(input.origin, Origin::Template { .. })) {
        for &size in input.sizes() {
            input.write(size, &folder.join(format!("{size:?}").to_lowercase()).join(input.name), options)?;
        }
    }
    Ok(())
}

impl Input {
    pub fn sizes(&self) -> &'static [Size] {
        match self.origin {
            Origin::Template { .. } => &[Size::Small, Size::Tenth, Size::Large],
            Origin::Corpus { .. } => &[Size::Large],
        }
    }

    pub fn write(&self, size: Size, folder: &Path, options: &Options) -> Result<Files> {
        let (sources, flags) = match self.origin {
            Origin::Template { small, large } => {
                let large = large * options.scale;
                let text = fs::read_to_string(root().join(format!("xtask/bench/inputs/{}.jinja", self.name)))?;
                (template::write(&text, [small, large / 10, large][size as usize], folder)?, "")
            }
            Origin::Corpus { flags, kernels } => {
                let given = options.corpora.iter().find(|(name, _)| name == self.name);
                dist::copy(&given.ok_or(format!("--{} was not given", self.name))?.1, folder)?;
                let listed = kernels.map(|stems| stems.split(' ').map(|stem| format!("{stem}.cl")).collect());
                (listed.map_or_else(|| all_kernels(folder), Ok)?, flags)
            }
        };
        if sources.is_empty() {
            return Err("there is nothing to compile".into());
        }
        Ok(Files { folder: folder.into(), sources, flags })
    }
}

fn all_kernels(folder: &Path) -> Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    Ok(names.collect::<Result<Vec<_>>>()?.into_iter().filter(|name| name.ends_with(".cl")).collect())
}
