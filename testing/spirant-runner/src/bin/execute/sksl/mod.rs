//! Runs SkSL programs whose results are known, with and without optimization.

mod compute;
mod effects;
mod self_check;

use std::collections::BTreeMap;
use std::fs;

use spirant_runner::{Inputs, Outputs, Place, Runner, Shader};
use spirant_spirv::read::Module;
use spirant_spirv::reflect::{Element, Member, reflect};

use crate::tally::{Outcome, Tally, failure};
use crate::tools::Tools;
use crate::translate::{Subject, Trial};
use crate::{Options, Result};

struct Bench<'a> {
    tools: &'a Tools,
    runner: &'a mut Runner,
    /// With `--to`, a case only leaves its programs here.
    subjects: Option<Vec<Subject>>,
}

/// Where the cases go.
enum Cases<'a> {
    Judged(Tally<'a>),
    Translated(Trial<'a>),
}

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut bench = Bench { tools, runner, subjects: None };
    let trial = Trial::if_asked(options, tools)?;
    let mut cases = trial.map_or_else(|| Cases::Judged(Tally::new(options)), Cases::Translated);
    compute::run(&mut bench, &mut cases);
    options.paths.iter().try_for_each(|listing| self_check::run(&mut bench, &mut cases, listing))?;
    match (&options.python, &cases) {
        (None, Cases::Judged(_)) => println!("no --python, so effects and blend modes are not compared with Skia"),
        (python, _) => effects::run(&mut bench, &mut cases, python.as_deref())?,
    }
    match cases {
        Cases::Judged(tally) => tally.finish(),
        Cases::Translated(trial) => trial.finish(),
    }
}

impl Cases<'_> {
    /// Runs a case whose result is known in this way.
    fn run(&mut self, bench: &mut Bench, name: &str, known: &str, check: impl FnOnce(&mut Bench) -> Result) {
        let check = |bench: &mut Bench| check(bench).map_err(failure("goes wrong"));
        match self {
            Self::Judged(tally) => tally.case(name, || check(bench).map(|()| Outcome::Passed.because(known, ""))),
            Self::Translated(trial) => trial.case(name, || {
                bench.subjects = Some(Vec::new());
                check(bench)?;
                let mut subjects = bench.subjects.take().unwrap_or_default();
                subjects.iter_mut().for_each(|subject| subject.name = format!("{name} as {}", subject.name));
                Ok(subjects)
            }),
        }
    }

    fn leave_out(&mut self, name: &str, why: &str) {
        let verdict = Outcome::LeftOut.because(why, "");
        match self {
            Self::Judged(tally) => tally.case(name, || Err(verdict)),
            Self::Translated(trial) => trial.case(name, || Err(verdict)),
        }
    }
}

impl Bench<'_> {
    /// Compiles `text` as a file with this extension, and has `judge` look at a run of each form of it.
    fn execute(
        &mut self,
        extension: &str,
        text: &str,
        inputs: impl FnOnce(&[u32]) -> Result<Inputs>,
        judge: impl Fn(&Outputs) -> Result,
    ) -> Result {
        let file = format!("program.{extension}");
        fs::write(self.tools.scratch().join(&file), text)?;
        let plain = self.tools.module(self.tools.scratch(), &[&file, "--validate"])?;
        let inputs = vec![inputs(&plain)?];
        if let Some(subjects) = &mut self.subjects {
            let shader = Shader::new(plain);
            let expected = self.runner.run(&shader, &inputs)?;
            subjects.push(Subject { name: extension.into(), source: Some(text.into()), shader, inputs, expected });
            return Ok(());
        }
        let optimized = self.tools.module(self.tools.scratch(), &[&file, "--validate", "-O"])?;
        for (form, words) in [("unoptimized", plain.clone()), ("with -O", optimized)] {
            let outputs = self.runner.run(&Shader { interface: Some(plain.clone()), ..Shader::new(words) }, &inputs);
            outputs
                .map_err(Into::into)
                .and_then(|outputs| judge(&outputs[0]))
                .map_err(|error| format!("{form}: {error}"))?;
        }
        Ok(())
    }
}

fn binding(binding: u32) -> Place {
    Place::Binding { set: 0, binding, element: 0 }
}

fn float_bytes(values: impl IntoIterator<Item = f32>) -> Vec<u8> {
    values.into_iter().flat_map(f32::to_le_bytes).collect()
}

/// What a fragment shader has drawn, as an image of eight bits a channel would hold it.
fn picture(outputs: &Outputs) -> Result<Vec<u8>> {
    let channels = outputs.get(&Place::Color(0)).ok_or("nothing is drawn")?.bytes.as_chunks().0;
    Ok(channels.iter().map(|&bytes| (f32::from_le_bytes(bytes) * 255.0).round() as u8).collect())
}

/// Fills a module's uniforms and child shaders by name, going only by its reflection.
fn filled(words: &[u32], size: u32, values: impl Fn(&str) -> Option<Vec<f32>>) -> Result<Inputs> {
    let reflection = reflect(&Module::from_words(words)?)?;
    let values = |name: &str| values(name).ok_or_else(|| format!("there is no value for {name}"));
    let mut contents = BTreeMap::new();
    for resource in &reflection.bindings {
        let bytes = match resource.ty.element {
            Element::Struct { index } => {
                let block = &reflection.structs[index];
                let mut bytes = vec![0; block.size.unwrap_or(0) as usize];
                for member in &block.members {
                    for (offset, value) in offsets(member).zip(values(&member.name)?) {
                        bytes[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
                    }
                }
                bytes
            }
            _ => float_bytes(values(&resource.name)?.into_iter().cycle().take((size * size * 4) as usize)),
        };
        contents.insert(binding(resource.binding), bytes);
    }
    Ok(Inputs { contents, image_size: [size; 2], ..Inputs::default() })
}

/// Where each component of a member is.
fn offsets(member: &Member) -> impl Iterator<Item = usize> {
    let (rows, columns) =
        if let Element::Numeric { rows, columns, .. } = member.ty.element { (rows, columns) } else { (0, 0) };
    let array = member.ty.dimensions.first().and_then(|array| array.length.value.zip(array.stride));
    let (length, stride) = array.unwrap_or((1, 0));
    (0..length as u32 * columns * rows).map(move |index| {
        let (element, column, row) = (index / rows / columns, index / rows % columns, index % rows);
        (member.offset.unwrap_or(0) + element * stride + column * member.matrix_stride.unwrap_or(0) + row * 4) as usize
    })
}
