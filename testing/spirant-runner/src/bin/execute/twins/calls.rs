//! Calls whose arguments write each other. The plain twin evaluates each argument in a statement of its own, into a
//! variable that nothing else names (GLSL 4.60, 6.1.1).

use std::fmt::Write;

use fastrand::Rng;

use super::{Program, pick};

const CHECKS: usize = 16;

const GLOBALS: &str = "
struct Record { int a; ivec2 v; };
int g, table[2];
Record record;
shared int common_int;
double wide[2];
int deep() { return ++table[1] + record.v.y--; }
int bump() { return g += 3; }
int indirect();
int store() { return cells[1] += ++common_int; }
int give(out int k) { k = 1; return 2; }
int indirect() { return bump() + deep(); }
uint64_t state(int x, int y) {
    int all[] = { x, y, g, table[0], table[1], record.a, record.v.x, record.v.y, common_int, cells[0], cells[1],
                  int(wide[0]), int(wide[1]) };
    uint64_t hash = 0ul;
    for (int i = 0; i < all.length(); i++) hash = hash * 1000003ul + uint64_t(all[i]);
    return hash;
}
void reset() {
    g = 2; table = int[](3, 4); record = Record(5, ivec2(6, 7)); common_int = 8; cells[0] = 9; cells[1] = 10;
    wide = double[](11, 12);
}
";

/// Places of type `int`. `@` is an index.
const PLACES: &[&str] = &[
    "x",
    "x",
    "y",
    "g",
    "table[0]",
    "table[1]",
    "table[@]",
    "record.a",
    "record.v.y",
    "record.v.yx[@]",
    "common_int",
    "cells[1]",
    "cells[@]",
];

/// Expressions with effects. `#` is a place.
const EFFECTS: &[&str] = &[
    "++#",
    "#--",
    "(# += 5)",
    "(# = 1)",
    "give(#)",
    "(y > 0 ? #++ : 0)",
    "bump()",
    "deep()",
    "indirect()",
    "store()",
    "atomicAdd(cells[1], 1)",
    "(record.v.yx += 1).x",
    "(record = Record(1, ivec2(2))).a",
];

const INDICES: &[&str] = &["x & 1", "g & 1", "x++ & 1", "bump() & 1", "table[1] & 1"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Parameter {
    In,
    Const,
    InOut,
    Out,
    /// An `out int` that is given a `double`.
    Converted,
}

pub fn generate(rng: &mut Rng, program: &mut Program) {
    program.globals.push_str(GLOBALS);
    for number in 0..CHECKS {
        // Outputs are copied back in no defined order, so there is one at most.
        let mut parameters: Vec<_> =
            (0..rng.usize(2..=4)).map(|_| pick(rng, &[Parameter::In, Parameter::In, Parameter::Const])).collect();
        let output = rng.usize(..parameters.len());
        parameters[output] = pick(rng, &[Parameter::In, Parameter::InOut, Parameter::Out, Parameter::Converted]);
        define(rng, program, number, &parameters);
        call(rng, program, number, &parameters);
    }
}

fn define(rng: &mut Rng, program: &mut Program, number: usize, parameters: &[Parameter]) {
    let mut declarations = Vec::new();
    let mut body = pick(rng, &["", "bump();", "indirect();"]).to_owned();
    let mut sum = "0".to_owned();
    for (index, &parameter) in parameters.iter().enumerate() {
        let (qualifier, first_step) = match parameter {
            Parameter::In => ("", ""),
            Parameter::Const => ("const", ""),
            Parameter::InOut => ("inout", "*= 3"),
            Parameter::Out | Parameter::Converted => ("out", "= 41"),
        };
        declarations.push(format!("{qualifier} int p{index}"));
        _ = write!(body, " p{index} {first_step};");
        sum = format!("({sum}) * 61 + p{index}");
    }
    _ = writeln!(program.globals, "int f{number}({}) {{ {body} return {sum}; }}", declarations.join(", "));
}

fn call(rng: &mut Rng, program: &mut Program, number: usize, parameters: &[Parameter]) {
    let mut arguments = Vec::new();
    let mut before = String::new();
    let mut after = String::new();
    for (position, &parameter) in parameters.iter().enumerate() {
        let index = pick(rng, INDICES);
        let place = if parameter == Parameter::Converted { "wide[@]" } else { pick(rng, PLACES) };
        let argument = place.replace('@', index);
        if matches!(parameter, Parameter::In | Parameter::Const) {
            let argument = pick(rng, &["#", "(0, #)"]).replace('#', &argument);
            let argument =
                if rng.bool() { argument } else { pick(rng, EFFECTS).replace('#', &place.replace('@', index)) };
            _ = write!(before, "int t{position} = {argument}; ");
            arguments.push(argument);
            continue;
        }
        if place.contains('@') {
            _ = write!(before, "int index = {index}; ");
        }
        let pinned = place.replace('@', "index");
        _ = write!(before, "int t{position} = int({pinned}); ");
        _ = write!(after, "{pinned} = t{position}; ");
        arguments.push(argument);
    }
    let direct = format!("int r = f{number}({});", arguments.join(", "));
    let temporaries: Vec<_> = (0..parameters.len()).map(|position| format!("t{position}")).collect();
    let plain = format!("{before}int r = f{number}({}); {after}", temporaries.join(", "));
    let statements = format!("int x = 0, y = 1; reset();\n#ifdef PLAIN\n{plain}\n#else\n{direct}\n#endif");
    program.check(&direct, &statements, "state(x, y) * 31ul + uint64_t(r)");
}
