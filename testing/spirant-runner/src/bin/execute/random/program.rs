//! Generates a program from a seed.
//!
//! A program has one defined result. Every variable is initialized, indices, shifts and divisors are kept in range,
//! loops have counters that nothing else writes, and side effects happen only where GLSL fixes their order.
//! Floats are exact (see [`super::expressions`]). What a program computes goes into a running hash.
//!
//! A statement takes one line, and what keeps a block well defined is on its first or last, for [`super::reduce`].

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;

use super::form::Form;
use super::types::{BOOL, FLOAT, INT, Scalar, Type, UINT};

/// Something that can be read: a variable, or an expression that may be used again.
#[derive(Clone)]
pub struct Variable {
    pub text: String,
    pub ty: Type,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    ReadOnly,
    Local,
    Global,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub result: Option<Type>,
    /// Each with its qualifier.
    pub parameters: Vec<(&'static str, Type)>,
    /// It writes only its locals, so a call may be anywhere in an expression.
    pub is_pure: bool,
}

/// Where in a function the next statement goes.
#[derive(Clone, Default)]
pub struct Context {
    /// `None` in `main`.
    pub function: Option<Function>,
    pub depth: usize,
    pub loops: usize,
    pub can_break: bool,
}

pub struct Generator {
    pub rng: Rng,
    pub form: Form,
    text: String,
    names: usize,
    /// The composite types of this program. They are few, so that values of each meet.
    composites: Vec<Type>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub context: Context,
    /// How many more statements and calls the function may have.
    pub statements: usize,
    pub calls: usize,
}

pub fn generate(seed: u64, form: Form) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        form,
        text: form.prelude(),
        names: 0,
        composites: Vec::new(),
        variables: Vec::new(),
        functions: Vec::new(),
        context: Context::default(),
        statements: 0,
        calls: 0,
    };
    generator.composite_types();
    let members = generator.blocks();
    generator.globals();
    for _ in 0..generator.rng.usize(1..=3) {
        generator.function();
    }
    generator.main(&members);
    form.finish(generator.text)
}

impl Generator {
    pub fn line(&mut self, text: &str) {
        self.text.extend(["  ".repeat(self.context.depth).as_str(), text, "\n"]);
    }

    pub fn name(&mut self, prefix: &str) -> String {
        format!("{prefix}{}", self.new_number())
    }

    pub fn new_number(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    pub fn declare(&mut self, text: &str, ty: Type, kind: Kind) {
        self.variables.push(Variable { text: text.into(), ty, kind });
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// One that the form has.
    pub fn template(&mut self, templates: &[&'static str]) -> &'static str {
        let form = self.form;
        std::iter::repeat_with(|| self.pick(templates)).find(|template| form.has(template)).unwrap_or_default()
    }

    /// Whether to take something that only the forms for translators have.
    pub fn takes_extra(&mut self, one_in: usize) -> bool {
        self.form != Form::Plain && self.one_in(one_in)
    }

    pub fn scalar(&mut self, choices: &[Scalar]) -> Scalar {
        match self.pick(choices) {
            Scalar::Uint if self.form == Form::Legacy => Scalar::Int,
            scalar => scalar,
        }
    }

    pub fn matrix_type(&mut self) -> Type {
        let most = if self.form == Form::Plain { 3 } else { 4 };
        let columns = self.rng.usize(2..=most);
        Type::Matrix { columns, rows: if self.form == Form::Legacy { columns } else { self.rng.usize(2..=most) } }
    }

    pub fn is_pure(&self) -> bool {
        self.context.function.as_ref().is_some_and(|function| function.is_pure)
    }

    pub fn any_type(&mut self) -> Type {
        let scalar = self.scalar(&[Scalar::Int, Scalar::Int, Scalar::Uint, Scalar::Float, Scalar::Float, Scalar::Bool]);
        match self.rng.usize(..4) {
            0 if !self.composites.is_empty() => self.pick(&self.composites.clone()),
            1 => Type::Vector(scalar, self.rng.usize(2..=4)),
            _ => Type::Vector(scalar, 1),
        }
    }

    fn composite_types(&mut self) {
        for number in 0..3 {
            let ty = match self.rng.usize(..5) {
                0 => self.matrix_type(),
                1 | 2 => Type::Array(Rc::new(self.any_type()), self.rng.usize(1..=4)),
                _ => Type::Struct(number, (0..self.rng.usize(1..=3)).map(|_| self.any_type()).collect()),
            };
            if ty.scalar_count() <= 12 && (self.form != Form::Legacy || ty.is_legacy() || self.one_in(4)) {
                self.declare_type(&ty);
                self.composites.push(ty);
            }
        }
    }

    pub fn declare_type(&mut self, ty: &Type) {
        if let Type::Struct(_, members) = ty {
            let members: String = members.iter().enumerate().map(|(index, ty)| format!("{ty} m{index}; ")).collect();
            self.line(&format!("struct {ty} {{ {members}}};"));
        }
    }

    fn globals(&mut self) {
        for _ in 0..self.rng.usize(1..=3) {
            let (ty, name) = (self.any_type(), self.name("g"));
            let (qualifier, kind) = if self.one_in(4) { ("const ", Kind::ReadOnly) } else { ("", Kind::Global) };
            let value = self.literal(&ty);
            self.line(&format!("{qualifier}{ty} {name} = {value};"));
            self.declare(&name, ty, kind);
        }
        let interface = [
            ("slots[ID].i", Type::Vector(Scalar::Int, 4), Kind::Global),
            ("slots[ID].u", Type::Vector(Scalar::Uint, 4), Kind::Global),
            ("slots[ID].f", Type::Vector(Scalar::Float, 4), Kind::ReadOnly),
            ("slots[ID].a", Type::Array(Rc::new(INT), 3), Kind::Global),
            ("common_ints[ID]", INT, Kind::Global),
            ("push", Type::Vector(Scalar::Int, 4), Kind::ReadOnly),
            ("ID", UINT, Kind::ReadOnly),
            ("SPEC_INT", INT, Kind::ReadOnly),
            ("SPEC_BOOL", BOOL, Kind::ReadOnly),
        ];
        for (text, ty, kind) in interface {
            if !self.one_in(3) && (self.form != Form::Legacy || ty.is_legacy()) {
                self.declare(text, ty, kind);
            }
        }
    }

    fn function(&mut self) {
        let (outside, is_pure) = (self.variables.len(), self.one_in(3));
        let result = (is_pure || !self.one_in(3)).then(|| self.any_type());
        let mut function = Function { name: self.name("f"), result, parameters: Vec::new(), is_pure };
        let (mut declarations, mut first_stores) = (Vec::new(), String::new());
        for _ in 0..self.rng.usize(..=3) {
            let qualifier = self.pick(&["", "const ", "", "inout ", "inout ", "out "][..if is_pure { 3 } else { 6 }]);
            let (ty, name) = (self.any_type(), self.name("p"));
            if qualifier == "out " {
                first_stores += &format!(" {name} = {};", self.literal(&ty));
            }
            declarations.push(format!("{qualifier}{ty} {name}"));
            self.declare(&name, ty.clone(), if qualifier == "const " { Kind::ReadOnly } else { Kind::Local });
            function.parameters.push((qualifier, ty));
        }
        let result = function.result.as_ref().map_or("void".into(), Type::to_string);
        self.line(&format!("{result} {}({}) {{{first_stores}", function.name, declarations.join(", ")));

        self.context = Context { function: Some(function.clone()), depth: 1, ..Context::default() };
        (self.statements, self.calls) = (self.rng.usize(2..=8), 1);
        self.body();
        self.observe(outside);
        let last = self.return_statement();
        self.context = Context::default();
        self.line(&format!("{last} }}"));
        self.variables.truncate(outside);
        self.functions.push(function);
    }

    fn main(&mut self, members: &[Variable]) {
        self.line("void main() { common_ints[ID] = int(ID);");
        self.context.depth = 1;
        for (ty, value) in [(INT, "slots[ID].i.x"), (UINT, "slots[ID].u.y"), (FLOAT, "slots[ID].f.z")] {
            if self.form == Form::Legacy && !ty.is_legacy() {
                continue;
            }
            let name = self.name("v");
            self.line(&format!("{ty} {name} = {value};"));
            self.declare(&name, ty, Kind::Local);
        }
        (self.statements, self.calls) = (self.rng.usize(6..=14), 3);
        self.body();
        let last = self.functions[self.functions.len() - 1].clone();
        self.call_statement(&last);
        self.use_members(members);
        self.observe(0);
        self.context.depth = 0;
        self.line("slots[ID].hash = hash; }");
    }

    fn body(&mut self) {
        while self.statements > 0 {
            self.statement();
        }
    }
}

pub fn spec_constants(seed: u64) -> BTreeMap<u32, u64> {
    [(0, seed % 5), (1, seed % 2)].into()
}

#[test]
fn programs_compile_and_depend_on_the_seed_alone() {
    let compiler = spirant::Compiler::default();
    for (seed, form) in (0..80).zip([Form::Plain, Form::Buffers, Form::Fragment, Form::Legacy].into_iter().cycle()) {
        let text = generate(seed, form);
        assert_eq!(text, generate(seed, form));
        let stage = if form.is_compute() { spirant::Stage::Compute } else { spirant::Stage::Fragment };
        let compiled = compiler.compile(&spirant::Source::new(stage, "program", &text));
        assert!(compiled.is_ok(), "seed {seed}: {compiled:?}\n{text}");
    }
}
