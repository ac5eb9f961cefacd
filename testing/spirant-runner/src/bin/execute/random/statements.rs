//! Generates statements, and the expressions that have side effects.

use super::form::Form;
use super::program::{Context, Function, Generator, Kind, Variable};
use super::types::{BOOL, FLOAT, INT, Scalar, Type, UINT};

const MAX_DEPTH: usize = 5;
const MAX_LOOPS: usize = 2;

/// The first and last lines of loops. `#` is the counter, `@` the number of rounds, and a backtick a condition.
#[rustfmt::skip]
const LOOPS: &[(&str, &str)] = &[
    ("for (int # = 0; # < @; #++) {", "}"),
    ("for (int # = 0; # < @ && `; ++#) {", "}"),
    ("for (int # = 0; # < @; # += ` ? 1 : 2) {", "}"),
    ("[[unroll]] for (int # = 0; # < @; #++) {", "}"),
    ("[[unroll]] for (int # = @; # >= 0; # -= 2) {", "}"),
    ("[[unroll]] for (int # = 1; # != @ + 1; ++#) {", "}"),
    ("[[dont_unroll]] for (int # = 1; # <= @; # *= 2) {", "}"),
    ("{ int # = @; while (#-- > 0 && `) {", "}}"),
    ("{ int # = 0; while (true) { if (++# > @) break;", "}}"),
    ("{ int # = 0; do {", "} while (++# < @ && `); }"),
    ("{ int # = 0; [[unroll]] do {", "} while (++# < @); }"),
    ("{ int # = 0; do {", "} while (false); }"),
];

/// Statements that change an integer `#`.
#[rustfmt::skip]
const INTEGER_UPDATES: &[&str] = &[
    "# += $t;", "# -= $t;", "# *= $t;", "# ^= $t;", "# |= $s;", "# &= $t;", "# >>= $k;", "# /= $k;", "#++;", "--#;",
];

const SMALL_UPDATES: &[&str] = &["# += $t; # = SMALL(#);", "# /= $k;", "#--; # = SMALL(#);"];

/// Statements with functions that have two results. Lavapipe can give zero a wrong exponent.
const PAIRS: &[&str] = &[
    "{ uint high, low; umulExtended($u, $u, high, low); HASH(high); HASH(low); }",
    "{ int high, low; imulExtended($t, $t, high, low); HASH(high); HASH(low); }",
    "{ uvec2 carry, sum = uaddCarry(uvec2($u, $u), uvec2($u), carry); HASH(sum.x + carry.y); HASH(carry.x); }",
    "{ uint borrow, rest = usubBorrow($u, $u, borrow); HASH(rest); HASH(borrow); }",
    "{ float whole, rest = modf($f, whole); HASH(int(whole)); HASH(int(rest * 4.0)); }",
    "{ int power; float rest = frexp($f + 0.125, power); HASH(power); HASH(int(rest * 64.0)); }",
];

/// Statements on memory that is also used plainly.
const MEMORY: &[&str] = &[
    "{ int value = $t; HASH(atomicAdd(slots[ID].a[1], value)); }",
    "{ int value = $t; HASH(atomicMin(common_ints[ID], value)); }",
    "{ uint value = $u; HASH(atomicMax(slots[ID].u.y, value)); }",
    "{ int value = $t; HASH(atomicExchange(common_ints[ID], value)); }",
    "{ int value = $t; HASH(atomicCompSwap(slots[ID].a[0], value & 3, value)); }",
    "HASH(slots.length());",
];

/// Statements that change a float `#`, and leave it narrow.
#[rustfmt::skip]
const FLOAT_UPDATES: &[&str] = &["# += $t; # = NARROW(#);", "# *= $s; # = NARROW(#);", "#--; # = NARROW(#);"];

impl Generator {
    pub fn statement(&mut self) {
        self.statements = self.statements.saturating_sub(1);
        let can_nest = self.context.depth < MAX_DEPTH && self.statements > 0;
        if self.takes_extra(8) {
            return self.extra_statement();
        }
        match self.rng.usize(..20) {
            0..=2 if can_nest => self.if_statement(),
            3..=5 if can_nest && self.context.loops < MAX_LOOPS => self.loop_statement(),
            6 if can_nest => self.switch_statement(),
            7 | 8 if self.context.depth > 1 || self.context.function.is_some() => {
                let (condition, jump) = (self.condition(1), self.jump());
                self.line(&format!("if ({condition}) {jump}"));
            }
            9 | 10 if let Some(function) = self.callee(|_| true) => self.call_statement(&function),
            11..=13 => self.declaration(),
            14 if !self.is_pure() => {
                let value = self.expression(&INT, 2);
                self.line(&format!("HASH({value});"));
            }
            _ => self.assignment(),
        }
    }

    fn extra_statement(&mut self) {
        let templates = match self.rng.usize(..4) {
            0 if !self.is_pure() && self.form != Form::Legacy => PAIRS,
            1 if !self.is_pure() && self.form.is_compute() => MEMORY,
            _ => return self.swap(),
        };
        let template = self.pick(templates);
        let statement = self.expand(template, &INT, 2);
        self.line(&statement);
    }

    /// In a loop, the optimizer makes this into phis that take each other's values.
    fn swap(&mut self) {
        let ty = self.any_type();
        let Some((one, other)) = self.target(&ty, 0).zip(self.target(&ty, 0)) else { return self.declaration() };
        let swap = format!("{ty} held = {one}; {one} = {other}; {other} = held;");
        let rounds = self.form.below_four(&self.expression(&INT, 0));
        self.line(&format!("for (int turn = {rounds}; turn >= 0; turn--) {{ {swap} }}"));
    }

    fn declaration(&mut self) {
        let (ty, name) = (self.any_type(), self.name("v"));
        let value = if ty == BOOL { self.condition(2) } else { self.expression(&ty, 2) };
        // Without an initializer, the variable is undefined on some paths until the assignment.
        let first = if self.one_in(6) { format!("{name}; {name}") } else { name.clone() };
        self.line(&format!("{ty} {first} = {value};"));
        self.declare(&name, ty, Kind::Local);
    }

    /// A variable that holds a `ty` and may be written, other than those that are `taken`.
    fn writable(&mut self, ty: &Type, taken: &[String]) -> Option<Variable> {
        let is_pure = self.is_pure();
        self.variable(|variable| {
            let is_writable = variable.kind == Kind::Local || variable.kind == Kind::Global && !is_pure;
            is_writable && variable.ty.contains(ty) && !taken.contains(&variable.text)
        })
    }

    fn target(&mut self, ty: &Type, depth: usize) -> Option<String> {
        self.writable(ty, &[]).map(|variable| self.select(variable.text, &variable.ty, ty, depth, true))
    }

    fn assignment(&mut self) {
        let ty = self.any_type();
        let (template, depth) = match ty {
            Type::Vector(Scalar::Int, _) if self.form == Form::Legacy && self.rng.bool() => {
                (self.pick(SMALL_UPDATES), 0)
            }
            Type::Vector(Scalar::Int | Scalar::Uint, _) if self.form != Form::Legacy && self.rng.bool() => {
                (self.pick(INTEGER_UPDATES), 1)
            }
            // The target is named again, so its indices must be constant.
            Type::Vector(Scalar::Float, _) if self.one_in(3) => (self.pick(FLOAT_UPDATES), 0),
            _ => ("# = $t;", 1),
        };
        let Some(target) = self.target(&ty, depth) else { return self.declaration() };
        let depth = self.rng.usize(2..=3);
        let statement = self.expand(&template.replace('#', &target), &ty, depth);
        self.line(&statement);
    }

    /// A condition whose side effects are ordered by short circuits.
    fn condition(&mut self, depth: usize) -> String {
        match self.rng.usize(..10) {
            0 | 1 if depth > 0 => {
                let (left, operator) = (self.condition(depth - 1), self.pick(&["&&", "||"]));
                format!("({left} {operator} {})", self.condition(depth - 1))
            }
            2 if depth > 0 => format!("({} ? {} : {})", self.condition(0), self.condition(0), self.condition(0)),
            3 | 4 if let Some(target) = self.target(&INT, 0) => {
                let template = self.template(&["(#++ < $k)", "(--# > $k)", "(((# += $t) & 1) == 0)", "((# = $t), $b)"]);
                self.expand(&template.replace('#', &target), &INT, 1)
            }
            5 if let Some(function) =
                self.callee(|function| function.parameters.iter().all(|(qualifier, _)| !qualifier.contains("out"))) =>
            {
                let call = self.call(&function);
                match &function.result {
                    Some(ty) => format!("({call} != {})", self.literal(ty)),
                    None => format!("({call}, {})", self.expression(&BOOL, 1)),
                }
            }
            _ => self.expression(&BOOL, 2),
        }
    }

    /// No variable is the target of two parameters, since they are copied out in no defined order.
    /// Where no variable suits, one is declared first.
    pub fn call(&mut self, function: &Function) -> String {
        let mut taken = Vec::new();
        let argument = |(qualifier, ty): &(&str, Type)| {
            if !qualifier.contains("out") {
                return self.expression(ty, 1);
            }
            let variable = self.writable(ty, &taken).unwrap_or_else(|| {
                let (name, value) = (self.name("v"), self.expression(ty, 0));
                self.line(&format!("{ty} {name} = {value};"));
                self.declare(&name, ty.clone(), Kind::Local);
                Variable { text: name, ty: ty.clone(), kind: Kind::Local }
            });
            taken.push(variable.text.clone());
            self.select(variable.text, &variable.ty, ty, 1, true)
        };
        format!("{}({})", function.name, function.parameters.iter().map(argument).collect::<Vec<_>>().join(", "))
    }

    pub fn call_statement(&mut self, function: &Function) {
        let call = self.call(function);
        let Some(ty) = &function.result else { return self.line(&format!("{call};")) };
        let name = self.name("v");
        self.line(&format!("{ty} {name} = {call};"));
        self.declare(&name, ty.clone(), Kind::Local);
    }

    pub fn return_statement(&mut self) -> String {
        match self.context.function.as_ref().map(|function| function.result.clone()) {
            None if self.form == Form::Legacy => "{ slots[ID].hash = -hash; return; }".into(),
            None => "{ slots[ID].hash = ~hash; return; }".into(),
            Some(None) => "return;".into(),
            Some(Some(ty)) => format!("return {};", self.expression(&ty, 2)),
        }
    }

    fn jump(&mut self) -> String {
        match self.rng.usize(..5) {
            0 | 1 if self.context.can_break => "break;".into(),
            2 | 3 if self.context.loops > 0 => "continue;".into(),
            _ => self.return_statement(),
        }
    }

    /// The statements between two braces.
    fn block(&mut self, inner: Context) {
        let (outer, outside) = (std::mem::replace(&mut self.context, inner), self.variables.len());
        self.context.depth += 1;
        for index in 0..self.rng.usize(1..=3) {
            if index == 0 || self.statements > 0 {
                self.statement();
            }
        }
        self.observe(outside);
        if self.one_in(8) {
            let jump = self.jump();
            self.line(&jump);
        }
        self.variables.truncate(outside);
        self.context = outer;
    }

    fn if_statement(&mut self) {
        let (hint, condition) = (self.pick(&["", "", "", "", "[[flatten]] ", "[[branch]] "]), self.condition(2));
        self.line(&format!("{hint}if ({condition}) {{"));
        self.block(self.context.clone());
        if self.rng.bool() {
            self.line("} else {");
            self.block(self.context.clone());
        }
        self.line("}");
    }

    fn loop_statement(&mut self) {
        let ((first, last), counter) = (self.pick(LOOPS), self.name("i"));
        // A bound that the body changes could be stepped over by a loop that ends on equality.
        let rounds = if self.one_in(3) && !first.contains("!=") {
            format!("({})", self.form.below_four(&self.expression(&INT, 0)))
        } else {
            self.rng.u8(0..5).to_string()
        };
        let outside = self.variables.len();
        self.declare(&counter, INT, Kind::ReadOnly);
        let condition = self.condition(1);
        let fill = |line: &str| line.replace('#', &counter).replace('@', &rounds).replace('`', &condition);
        self.line(&fill(first));
        self.block(Context { loops: self.context.loops + 1, can_break: true, ..self.context.clone() });
        self.line(&fill(last));
        self.variables.truncate(outside);
    }

    fn switch_statement(&mut self) {
        let selector = self.expression(&INT, 1);
        self.line(&format!("switch ({}) {{", self.form.below_four(&selector)));
        let mut labels = ["case 0:", "case 1:", "case 2:", "case 3:", "default:", "case -1:"];
        self.rng.shuffle(&mut labels);
        let mut labels = &labels[..];
        for _ in 0..self.rng.usize(1..=3) {
            let these = labels.split_off(..self.rng.usize(1..=2)).unwrap_or_default();
            self.line(&format!("{} {{", these.join(" ")));
            self.block(Context { can_break: true, ..self.context.clone() });
            let end = self.pick(&["} break;", "} break;", "}"]);
            self.line(end);
        }
        self.line("}");
    }

    /// Hashes some scalars of most variables from the one at `first` on. The rest is left for the optimizer to drop.
    pub fn observe(&mut self, first: usize) {
        let is_shown = |variable: &&Variable| variable.kind == Kind::ReadOnly || variable.text.starts_with("slots");
        let variables: Vec<Variable> =
            self.variables[first..].iter().filter(|variable| !is_shown(variable)).cloned().collect();
        for variable in variables {
            if !self.is_pure() && !self.one_in(6) {
                self.hash_scalars(&variable, 0);
            }
        }
    }

    /// At depth 0 indices are constant.
    pub fn hash_scalars(&mut self, Variable { text, ty, .. }: &Variable, depth: usize) {
        let scalars: Vec<Type> = [INT, UINT, FLOAT, BOOL].into_iter().filter(|scalar| ty.contains(scalar)).collect();
        let hash = |_| {
            let scalar = self.pick(&scalars);
            let value = self.select(text.clone(), ty, &scalar, depth, false);
            if scalar == FLOAT { format!("HASH(int({value} * 4.0));") } else { format!("HASH({value});") }
        };
        let line = (0..ty.scalar_count().min(3)).map(hash).collect::<Vec<_>>().join(" ");
        self.line(&line);
    }
}
