//! Which variables outside functions each function needs.

use std::ops::Range;

use spirant_ir::view::{Call, Variable};
use spirant_ir::{Function, Id, Module, Table};
use spirant_spirv::StorageClass;

/// For each function, the globals that it uses, or that those which it calls use.
pub struct Reach {
    lists: Vec<Id>,
    ranges: Vec<Range<usize>>,
    /// The position of each function in the module.
    numbers: Table<usize>,
}

impl Reach {
    /// `is_passed` is asked only about variables outside functions.
    pub fn new(module: &Module, is_passed: impl Fn(Id) -> bool) -> Self {
        let mut reach =
            Self { lists: Vec::new(), ranges: vec![0..0; module.functions.len()], numbers: Table::new(module) };
        for (number, function) in module.functions.iter().enumerate() {
            reach.numbers[function.id] = number;
        }
        let mut is_open = vec![false; module.functions.len()];
        let mut last_user = Table::<Id>::new(module);
        // A function is on the stack twice: to put those that it calls above it, and then to be finished.
        let mut stack: Vec<(usize, bool)> = (0..module.functions.len()).map(|number| (number, false)).collect();
        while let Some((number, has_callees)) = stack.pop() {
            let function = &module.functions[number];
            if has_callees {
                reach.finish(module, function, &is_passed, &mut last_user);
            } else if !std::mem::replace(&mut is_open[number], true) {
                stack.push((number, true));
                if module.functions.len() > 1 {
                    let calls = function.body().filter_map(|id| module.get::<Call>(id));
                    calls.for_each(|call| stack.push((reach.numbers[call.function], false)));
                }
            }
        }
        reach
    }

    /// What a function needs, in the order of the ids.
    pub fn of(&self, function: Id) -> &[Id] {
        &self.lists[self.ranges[self.numbers[function]].clone()]
    }

    fn finish(
        &mut self,
        module: &Module,
        function: &Function,
        is_passed: &impl Fn(Id) -> bool,
        last_user: &mut Table<Id>,
    ) {
        let mut is_new = |id: Id| std::mem::replace(&mut last_user[id], function.id) != function.id;
        let mut needed = Vec::new();
        function.insts().for_each(|id| {
            for used in module.possible_pointers(id) {
                if is_global(module, used) && is_passed(used) && is_new(used) {
                    needed.push(used);
                }
            }
            if let Some(call) = module.get::<Call>(id).filter(|call| is_new(call.function)) {
                needed.extend(self.of(call.function).iter().copied().filter(|&global| is_new(global)));
            }
        });
        needed.sort_unstable();
        let start = self.lists.len();
        self.lists.append(&mut needed);
        self.ranges[self.numbers[function.id]] = start..self.lists.len();
    }
}

#[inline]
fn is_global(module: &Module, id: Id) -> bool {
    module.get::<Variable>(id).is_some_and(|variable| variable.class != StorageClass::Function)
}
