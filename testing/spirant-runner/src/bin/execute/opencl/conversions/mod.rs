//! Runs every conversion between OpenCL C's scalar types, and checks it by exact arithmetic.

mod exact;
mod form;

use std::fmt::Write;

use fastrand::Rng;
use spirant_numeric::Scalar;
use spirant_runner::Runner;

use self::exact::Format;
use self::form::{Form, Syntax};
use super::generated::Generated;
use super::number::{SCALARS, constant, name, pick, runs_of_bits};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::{Options, Result};

const SEEDED_VALUES: usize = 2000;
/// How many values each form is given as constants.
const CONSTANTS: usize = 4;
/// The values have room around them for the other lanes of any vector.
const MARGIN: usize = 16;

/// How the operand reaches a conversion.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Operand {
    Scalar,
    /// As one lane of a vector. The seed chooses its length and the lane.
    Vector,
    Constant,
}

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let mut tally = Tally::new(options);
    for (_, from) in SCALARS {
        for operand in [Operand::Scalar, Operand::Vector, Operand::Constant] {
            let mut forms = Form::all_from(from);
            forms.retain(|form| operand != Operand::Vector || form.syntax != Syntax::Cast);
            // On a platform it is the exact arithmetic that is tested, for which values at run time will do.
            forms.retain(|form| !options.on_platform || (operand != Operand::Constant && !form.has_half_values()));
            let batch = Batch::new(from, operand, &forms, &mut Rng::with_seed(options.first));
            let mut results = None;
            for (index, form) in forms.iter().enumerate() {
                tally.case(&format!("{}, {operand:?}", form.applied_to(name(from), "")), || {
                    let results = results.get_or_insert_with(|| batch.run(options, tools, runner));
                    batch.check(index, form, results.as_ref().map_err(Verdict::clone)?)
                });
            }
        }
    }
    tally.finish()
}

/// One kernel for all forms that start from one type. `out` has a row for each form, and a column for each value.
struct Batch {
    program: Generated,
    values: Vec<u64>,
    /// The columns that each form fills.
    columns: Vec<Vec<usize>>,
}

impl Batch {
    fn new(from: Scalar, operand: Operand, forms: &[Form], rng: &mut Rng) -> Self {
        let values = values(from, rng);
        let mut body = String::new();
        let mut columns = Vec::new();
        for (index, form) in forms.iter().enumerate() {
            let mut store = |column: &str, bits: String| {
                _ = writeln!(body, "    out[{} + {column}] = {bits};", index * values.len());
            };
            let mut filled: Vec<usize> = (0..values.len()).collect();
            match operand {
                Operand::Scalar => store("id", form.bits_of("*x", "")),
                Operand::Vector => {
                    let lanes = pick(rng, &[2, 3, 4, 8, 16]);
                    let lane = rng.u8(..lanes);
                    let bits = form.bits_of(&format!("vload{lanes}(0, x - {lane})"), &lanes.to_string());
                    store("id", format!("{bits}.s{lane:x}"));
                }
                Operand::Constant => {
                    filled.retain(|&column| form.expected(values[column]).is_some());
                    filled = rng.choose_multiple(filled, CONSTANTS);
                    for &column in &filled {
                        store(&column.to_string(), form.bits_of(&constant(from, values[column]), ""));
                    }
                }
            }
            columns.push(filled);
        }
        let text = format!(
            "kernel void k(global ulong *out, global {ty} *in) {{
    size_t id = get_global_id(0);
    global {ty} *x = in + {MARGIN} + id;
    ushort16 halves[1];
{body}}}
",
            ty = name(from)
        );
        let padded = [&[0; MARGIN], &values[..], &[0; MARGIN]].concat();
        let program = Generated {
            text,
            input: padded.iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(from.bytes() as usize)).collect(),
            outputs: forms.len() * values.len(),
            work_items: if operand == Operand::Constant { 1 } else { values.len() as u32 },
        };
        Self { program, values, columns }
    }

    fn run(&self, options: &Options, tools: &Tools, runner: &mut Runner) -> Step<Vec<u64>> {
        if options.on_platform { self.program.run_on_platform(tools) } else { self.program.run(options, tools, runner) }
    }

    fn check(&self, index: usize, form: &Form, results: &[u64]) -> Step<Verdict> {
        let row = &results[index * self.values.len()..];
        let tried = self.columns[index].iter().map(|&column| (self.values[column], row[column]));
        let wrong: Vec<_> = tried.filter(|&(value, result)| !form.allows(value, result)).collect();
        let Some(&(value, result)) = wrong.first() else { return Ok(Outcome::Passed.because("is exact", "")) };
        let expected = form.expected(value).unwrap_or_default();
        let detail = format!("{value:#x} gives {result:#x}, not {expected:#x}; {} are wrong", wrong.len());
        Err(failure("gives other bits")(detail))
    }
}

/// The bits of the values to convert: those around each power of two that matters to some type, and seeded ones.
fn values(scalar: Scalar, rng: &mut Rng) -> Vec<u64> {
    let mask = u64::MAX >> (64 - scalar.bits());
    let around = |bits: u64| [bits.wrapping_sub(1), bits, bits + 1];
    let mut values: Vec<u64> = Vec::new();
    if scalar.is_float() {
        let format @ Format { fraction_bits, bias } = Format::of(scalar);
        let exponents = (-152..-124).chain(-27..67).chain(126..130);
        let powers: Vec<u64> = exponents.map(|it| ((it + bias).clamp(0, 2 * bias) as u64) << fraction_bits).collect();
        values.extend(powers.iter().chain(&[0, format.infinity()]).flat_map(|&bits| around(bits)));
        values.extend((0..SEEDED_VALUES).map(|_| pick(rng, &powers) | runs_of_bits(rng, fraction_bits)));
        values.extend(values.clone().iter().map(|bits| bits ^ (1 << (scalar.bits() - 1))));
    } else {
        values.extend((0..scalar.bits()).flat_map(|exponent| around(1 << exponent)));
        values.extend((0..SEEDED_VALUES).map(|_| runs_of_bits(rng, scalar.bits())));
        values.extend(values.clone().iter().map(|bits| bits.wrapping_neg()));
    }
    values.iter_mut().for_each(|bits| *bits &= mask);
    values.sort_unstable();
    values.dedup();
    values
}
