//! Gives the program inputs that are very long, wide or deep, at a size and at ten times it, to show what grows faster
//! than its input, crashes or hangs. `docs/extremes.md` gives the method.

mod jobs;
mod measure;
mod shapes;

use std::path::{Path, PathBuf, absolute};

use self::jobs::{JOBS, Job};
use self::measure::Outcome;
use self::shapes::Shape;
use crate::{Result, process};

const USAGE: &str = "usage: cargo xtask extremes [OPTION]... [NAME]...
  --spirant PROGRAM  run this program, and do not make a release build
  --scale FACTOR     make the inputs this many times as large
  --inputs FOLDER    only write the inputs there
Names select among the shapes and the jobs:";

const MOST_GROWTH: f64 = 12.0;
const MOST_GROWTH_OPTIMIZING: f64 = 15.0;
/// The clock counts milliseconds, so a shorter time is taken as this.
const LEAST_SECONDS: f64 = 0.004;

#[derive(Default)]
struct Options {
    program: Option<PathBuf>,
    inputs: Option<PathBuf>,
    scale: f64,
    shapes: Vec<String>,
    jobs: Vec<String>,
}

impl Options {
    fn parse(arguments: &[String], shapes: &[Shape]) -> Result<Self> {
        let mut options = Self { scale: 1.0, ..Self::default() };
        let shapes = Vec::from_iter(shapes.iter().map(|shape| shape.name.as_str()));
        let jobs = Vec::from_iter(JOBS.iter().map(|job| job.name));
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or(format!("{word} needs a value"));
            match word.as_str() {
                "--spirant" => options.program = Some(absolute(value()?)?),
                "--inputs" => options.inputs = Some(value()?.into()),
                "--scale" => options.scale = value()?.parse()?,
                name if shapes.contains(&name) => options.shapes.push(name.into()),
                name if jobs.contains(&name) => options.jobs.push(name.into()),
                _ => return Err(format!("{USAGE}\n  {}\n  {}", shapes.join(" "), jobs.join(" ")).into()),
            }
        }
        Ok(options)
    }
}

/// To name none of a kind is to select them all.
fn is_selected(names: &[String], name: &str) -> bool {
    names.is_empty() || names.iter().any(|named| named == name)
}

pub fn run(arguments: &[String]) -> Result {
    let mut shapes = shapes::all()?;
    let options = Options::parse(arguments, &shapes)?;
    shapes.retain(|shape| is_selected(&options.shapes, &shape.name));
    if let Some(folder) = &options.inputs {
        return shapes.iter().try_for_each(|shape| shape.write(options.scale, &folder.join(&shape.name)).map(drop));
    }
    let program = options.program.clone().map_or_else(|| process::release().map(|it| it.join("spirant")), Ok)?;
    println!("| Shape | Job | ms | Growth | MiB | Growth | |\n|---|---|--:|--:|--:|--:|---|");
    let mut misses = 0;
    for shape in &shapes {
        misses += try_shape(shape, &program, &options)?;
    }
    if misses == 0 { Ok(()) } else { Err(format!("{misses} rows miss the goal").into()) }
}

/// Prints a row for each job, and counts those that miss the goal.
fn try_shape(shape: &Shape, program: &Path, options: &Options) -> Result<usize> {
    let jobs = Vec::from_iter(shape.jobs().filter(|job| is_selected(&options.jobs, job.name)));
    if jobs.is_empty() {
        return Ok(0);
    }
    let scratch = tempfile::tempdir()?;
    let tenth = shape.write(options.scale / 10.0, &scratch.path().join("tenth"))?;
    let whole = shape.write(options.scale, &scratch.path().join("whole"))?;
    let mut misses = 0;
    for job in jobs {
        let (cells, is_met) = judge(job, measure::run(program, job, &tenth)?, measure::run(program, job, &whole)?);
        println!("| {} | {} | {cells} |", shape.name, job.name);
        misses += usize::from(!is_met);
    }
    Ok(misses)
}

/// The cells of a row, and whether it meets the goal. A refusal does, if it is quick. What does not is bold.
fn judge(job: &Job, tenth: Outcome, whole: Outcome) -> (String, bool) {
    let (tenth, whole) = match (tenth, whole) {
        (Ok(tenth), Ok(whole)) => (tenth, whole),
        (Err(fault), _) | (_, Err(fault)) => return (format!("| | | | **{fault}**"), false),
    };
    let most = if job.optimizes { MOST_GROWTH_OPTIMIZING } else { MOST_GROWTH };
    let growths = [whole.seconds / tenth.seconds.max(LEAST_SECONDS), whole.mebibytes / tenth.mebibytes];
    let [time, memory] = growths.map(|it| if it > most { format!("**{it:.1}**") } else { format!("{it:.1}") });
    let refusal = whole.refusal.unwrap_or_default();
    let cells = format!("{:.0} | {time} | {:.0} | {memory} | {refusal}", whole.seconds * 1e3, whole.mebibytes);
    (cells, growths.iter().all(|&growth| growth <= most))
}
