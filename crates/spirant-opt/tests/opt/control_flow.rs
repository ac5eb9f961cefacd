//! Random structured control flow, with calls, must stay valid after each pass and compute what it did.
//!
//! The programs use only integers, so a small interpreter of the IR serves as the oracle.

use std::collections::HashMap;
use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spirant_ir::view::{
    Binary, Branch, BranchConditional, Call, EntryPoint, Load, Return, Select, Store, Switch, Unary, Variable, View,
};
use spirant_ir::{Id, Module, Section};
use spirant_opt::{Goal, Pass, Step};
use spirant_spirv::{Op, StorageClass};

use crate::harness;

#[derive(Clone, Debug)]
enum Statement {
    /// Mixes a number into one of two variables.
    Mix(usize, u8),
    Call,
    If(Condition, Vec<Statement>, Vec<Statement>),
    /// Cases that fall through unless they break.
    Switch(Condition, Vec<Vec<Statement>>),
    Loop {
        rounds: u8,
        tests_first: bool,
        unrolls: bool,
        calls_to_continue: bool,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    Return,
    Kill,
}

#[derive(Clone, Copy, Debug)]
enum Condition {
    Constant(u8),
    BitsOf(usize),
}

fn statements() -> impl Strategy<Value = Vec<Statement>> {
    use prop::collection::vec;
    let leaf = prop_oneof![
        12 => (0..2usize, 0..4u8).prop_map(|(variable, number)| Statement::Mix(variable, number)),
        5 => Just(Statement::Call),
        3 => Just(Statement::Break),
        2 => Just(Statement::Continue),
        3 => Just(Statement::Return),
        1 => Just(Statement::Kill),
    ];
    let condition =
        || prop_oneof![1 => (0..3u8).prop_map(Condition::Constant), 3 => (0..2usize).prop_map(Condition::BitsOf)];
    let statement = leaf.prop_recursive(4, 40, 3, move |inner| {
        let list = || vec(inner.clone(), 0..3);
        prop_oneof![
            3 => (condition(), list(), list()).prop_map(|(condition, yes, no)| Statement::If(condition, yes, no)),
            1 => (condition(), vec(list(), 1..4)).prop_map(|(condition, cases)| Statement::Switch(condition, cases)),
            2 => (0..4u8, any::<[bool; 3]>(), list()).prop_map(|(rounds, [tests_first, unrolls, calls_to_continue], body)| {
                Statement::Loop { rounds, tests_first, unrolls, calls_to_continue, body }
            }),
        ]
    });
    vec(statement, 1..5)
}

/// Writes functions, each of which may call the one before.
#[derive(Default)]
struct Writer {
    text: String,
    count: usize,
    function: usize,
    variables: String,
}

/// Where `break` and `continue` go.
#[derive(Clone, Copy, Default)]
struct Exits<'a>(Option<&'a str>, Option<&'a str>);

macro_rules! emit {
    ($writer:expr, $($format:tt)*) => { writeln!($writer.text, $($format)*).unwrap() };
}

impl Writer {
    fn ids<const N: usize>(&mut self) -> [String; N] {
        self.count += N;
        std::array::from_fn(|index| format!("%t{}", self.count - index))
    }

    fn value(&mut self, instruction: String) -> String {
        let [id] = self.ids();
        emit!(self, "{id} = {instruction}");
        id
    }

    fn variable(&self, index: usize) -> String {
        format!("%v{}_{index}", self.function)
    }

    fn load(&mut self, index: usize) -> String {
        self.value(format!("OpLoad %int {}", self.variable(index)))
    }

    fn function(&mut self, body: &[Statement]) -> String {
        let (index, first, second) = (self.function, self.variable(0), self.variable(1));
        self.variables =
            format!("{first} = OpVariable %local_int Function\n{second} = OpVariable %local_int Function %int_1\n");
        emit!(self, "OpStore {first} %x{index}");
        self.list(body, Exits::default());
        self.result();
        self.function += 1;
        let (variables, text) = (&self.variables, std::mem::take(&mut self.text));
        format!(
            "%f{index} = OpFunction %int None %int_of_int\n%x{index} = OpFunctionParameter %int\n%l{index} = OpLabel\n{variables}{text}OpFunctionEnd\n"
        )
    }

    fn result(&mut self) {
        let (first, second) = (self.load(0), self.load(1));
        let result = self.value(format!("OpISub %int {first} {second}"));
        emit!(self, "OpReturnValue {result}");
    }

    fn selector(&mut self, condition: Condition) -> String {
        match condition {
            Condition::Constant(number) => format!("%int_{number}"),
            Condition::BitsOf(variable) => {
                let value = self.load(variable);
                self.value(format!("OpBitwiseAnd %int {value} %int_3"))
            }
        }
    }

    fn list(&mut self, list: &[Statement], exits: Exits<'_>) {
        list.iter().for_each(|statement| self.statement(statement, exits));
    }

    fn statement(&mut self, statement: &Statement, exits: Exits<'_>) {
        match (statement, exits) {
            (&Statement::Mix(variable, number), _) => return self.mix(variable, &format!("%int_{number}")),
            (Statement::Call, _) => return self.call(),
            (Statement::If(condition, yes, no), _) => return self.selection(*condition, [yes, no], exits),
            (Statement::Switch(condition, cases), _) => return self.switch(*condition, cases, exits),
            (Statement::Loop { .. }, _) => return self.repetition(statement),
            (Statement::Break, Exits(Some(target), _)) | (Statement::Continue, Exits(_, Some(target))) => {
                emit!(self, "OpBranch {target}");
            }
            (Statement::Kill, _) => emit!(self, "OpKill"),
            _ => self.result(),
        }
        self.value("OpLabel".into());
    }

    fn mix(&mut self, variable: usize, addend: &str) {
        let old = self.load(variable);
        let product = self.value(format!("OpIMul %int {old} %int_3"));
        let sum = self.value(format!("OpIAdd %int {product} {addend}"));
        let variable = self.variable(variable);
        emit!(self, "OpStore {variable} {sum}");
    }

    fn call(&mut self) {
        let mut value = self.load(0);
        if let Some(callee) = self.function.checked_sub(1) {
            value = self.value(format!("OpFunctionCall %int %f{callee} {value}"));
        }
        self.mix(1, &value);
        let sum = self.value("OpLoad %int %out".into());
        let sum = self.value(format!("OpISub %int {value} {sum}"));
        emit!(self, "OpStore %out {sum}");
    }

    fn selection(&mut self, condition: Condition, arms: [&[Statement]; 2], exits: Exits<'_>) {
        let ([yes, no, end], selector) = (self.ids(), self.selector(condition));
        let test = self.value(format!("OpSLessThan %bool {selector} %int_2"));
        let no = if arms[1].is_empty() { &end } else { &no };
        emit!(self, "OpSelectionMerge {end} None\nOpBranchConditional {test} {yes} {no}");
        for (label, arm) in [&yes, no].into_iter().zip(arms).filter(|(label, _)| **label != end) {
            emit!(self, "{label} = OpLabel");
            self.list(arm, exits);
            emit!(self, "OpBranch {end}");
        }
        emit!(self, "{end} = OpLabel");
    }

    fn switch(&mut self, condition: Condition, cases: &[Vec<Statement>], exits: Exits<'_>) {
        let (labels, selector) = (self.ids::<4>(), self.selector(condition));
        let end = &labels[cases.len()];
        let targets: String = (0..cases.len()).map(|case| format!(" {case} {}", labels[case])).collect();
        emit!(self, "OpSelectionMerge {end} None\nOpSwitch {selector} {end}{targets}");
        for (case, body) in cases.iter().enumerate() {
            emit!(self, "{} = OpLabel", labels[case]);
            self.list(body, Exits(Some(end), exits.1));
            emit!(self, "OpBranch {}", labels[case + 1]);
        }
        emit!(self, "{end} = OpLabel");
    }

    fn repetition(&mut self, statement: &Statement) {
        let &Statement::Loop { rounds, tests_first, unrolls, calls_to_continue, ref body } = statement else { return };
        let [counter, head, test, start, latch, end] = self.ids();
        writeln!(self.variables, "{counter} = OpVariable %local_int Function").unwrap();
        let control = if unrolls { "Unroll" } else { "None" };
        emit!(self, "OpStore {counter} %int_0\nOpBranch {head}\n{head} = OpLabel");
        emit!(self, "OpLoopMerge {end} {latch} {control}\nOpBranch {test}\n{test} = OpLabel");
        let branch = |writer: &mut Self, is_test: bool, target: &str| {
            let count = writer.value(format!("OpLoad %int {counter}"));
            let more = writer.value(format!("OpSLessThan %bool {count} %int_{rounds}"));
            match is_test {
                true if rounds == 0 => emit!(writer, "OpBranchConditional %false {target} {end}"),
                true => emit!(writer, "OpBranchConditional {more} {target} {end}"),
                false => emit!(writer, "OpBranch {target}"),
            }
        };
        branch(self, tests_first, &start);
        emit!(self, "{start} = OpLabel");
        self.list(body, Exits(Some(&end), Some(&latch)));
        emit!(self, "OpBranch {latch}\n{latch} = OpLabel");
        if calls_to_continue {
            self.call();
        }
        let count = self.value(format!("OpLoad %int {counter}"));
        let count = self.value(format!("OpIAdd %int {count} %int_1"));
        emit!(self, "OpStore {counter} {count}");
        branch(self, !tests_first, &head);
        emit!(self, "{end} = OpLabel");
    }
}

const UNDEFINED: i32 = 0x5eed;

/// Holds the values of results, and the contents of variables under the variables' own ids.
struct Interpreter<'m> {
    module: &'m Module,
    values: HashMap<Id, i32>,
}

impl Interpreter<'_> {
    /// What the module leaves in its output, unless it is killed.
    fn run(module: &Module, input: i32) -> Option<i32> {
        let globals = module.section(Section::Globals).iter().copied();
        let variable = |class| {
            globals.clone().find(|&id| module[id].op == Op::Variable && module.storage_class(id) == Some(class))
        };
        let mut interpreter = Interpreter { module, values: HashMap::from([(variable(StorageClass::Input)?, input)]) };
        interpreter.call(module.get::<EntryPoint>(module.section(Section::EntryPoints)[0])?.function, &[])?;
        Some(interpreter.values[&variable(StorageClass::Output)?])
    }

    fn get(&self, id: Id) -> i32 {
        self.module.number(id).map(|value| value.as_i64() as i32).or(self.values.get(&id).copied()).unwrap_or(UNDEFINED)
    }

    fn call(&mut self, id: Id, arguments: &[i32]) -> Option<i32> {
        let module = self.module;
        let function = module.functions.iter().find(|function| function.id == id).unwrap();
        self.values.extend(function.parameters.iter().copied().zip(arguments.iter().copied()));
        for &id in &function.variables {
            let Variable { initializer, .. } = module.get(id).unwrap();
            self.values.insert(id, initializer.map_or(UNDEFINED, |value| self.get(value)));
        }
        let mut block = &function.blocks[0];
        loop {
            block.body.iter().try_for_each(|&id| self.execute(id))?;
            let next = match module.view(block.end) {
                _ if module[block.end].op == Op::Kill => return None,
                View::Return(Return { value }) => return Some(value.map_or(UNDEFINED, |value| self.get(value))),
                View::Branch(Branch { target }) => target,
                View::BranchConditional(BranchConditional { condition, if_true, if_false, .. }) => {
                    if self.get(condition) != 0 { if_true } else { if_false }
                }
                View::Switch(Switch { selector, default, cases }) => {
                    cases.iter().find(|case| case.0 as i32 == self.get(selector)).map_or(default, |case| case.1)
                }
                _ => panic!("reached Op{:?}", module[block.end].op),
            };
            let from = std::mem::replace(&mut block, &function.blocks[module.position(next)]).label;
            let phis: Vec<_> = block.phis.iter().map(|&phi| (phi, self.get(module.incoming_from(phi, from)))).collect();
            self.values.extend(phis);
        }
    }

    fn execute(&mut self, id: Id) -> Option<()> {
        let value = match self.module.view(id) {
            View::Load(Load { pointer, .. }) => self.get(pointer),
            View::Store(Store { pointer, value, .. }) => {
                self.values.insert(pointer, self.get(value));
                return Some(());
            }
            View::Call(Call { function, arguments }) => {
                let arguments: Vec<i32> = arguments.iter().map(|argument| self.get(argument)).collect();
                self.call(function, &arguments)?
            }
            View::Unary(Unary { op: Op::LogicalNot, operand }) => i32::from(self.get(operand) == 0),
            View::Binary(Binary { op, left, right }) => binary(op, self.get(left), self.get(right)),
            View::Select(Select { condition, if_true, if_false }) => {
                self.get(if self.get(condition) & 1 != 0 { if_true } else { if_false })
            }
            other => panic!("cannot run {other:?}"),
        };
        self.values.insert(id, value);
        Some(())
    }
}

fn binary(op: Op, a: i32, b: i32) -> i32 {
    match op {
        Op::IAdd => a.wrapping_add(b),
        Op::ISub => a.wrapping_sub(b),
        Op::IMul => a.wrapping_mul(b),
        Op::BitwiseAnd | Op::LogicalAnd => a & b,
        Op::LogicalOr => a | b,
        Op::SLessThan => i32::from(a < b),
        Op::SGreaterThanEqual => i32::from(a >= b),
        _ => panic!("cannot run Op{op:?}"),
    }
}

/// Passes that come before the pipeline, so that it also sees what other optimizers leave.
fn earlier_passes() -> impl Strategy<Value = Vec<Pass>> {
    use Pass::*;
    let passes = &[
        Promote,
        Promote,
        Simplify,
        Prune,
        RemoveDeadCode,
        MergeBlocks,
        MergeBlocks,
        Select,
        Unroll,
        Inline(Goal::Size),
    ];
    prop::collection::vec(prop::sample::select(passes), 0..7)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn optimizing_keeps_the_meaning(functions in prop::collection::vec(statements(), 1..4), passes in earlier_passes()) {
        let mut writer = Writer::default();
        let (text, last): (String, _) = (functions.iter().map(|body| writer.function(body)).collect(), functions.len() - 1);
        let main = "%z = OpLoad %int %out\n%sum = OpIAdd %int %y %z\nOpStore %out %sum\nOpReturn";
        let case = format!("{text}main:\nOpStore %out %int_0\n%x = OpLoad %int %in\n%y = OpFunctionCall %int %f{last} %x\n{main}");
        let mut module = harness::load(&harness::assemble(&case));
        let results = |module: &Module| (0..8).map(|input| Interpreter::run(module, input)).collect::<Vec<_>>();
        let expected = results(&module);
        for step in passes.into_iter().map(Step::Pass).chain([Step::Optimize(Goal::Speed)]) {
            harness::run(&mut module, std::slice::from_ref(&step), Default::default());
            prop_assert_eq!(&results(&module), &expected, "after {:?}", step);
        }
    }
}
