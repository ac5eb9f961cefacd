//! What FXC asks of a `switch`, beyond what regions know.

use spirant_ir::{Id, Module};

use crate::regions::{Block, Loop, Program, Statement};

pub fn mend_switches(program: &mut Program) {
    let never = program.module.bool(false);
    for function in &mut program.functions {
        mend(&mut function.body, &program.module, never);
    }
}

fn mend(block: &mut Block, module: &Module, never: Id) {
    for statement in block {
        statement.blocks_mut().for_each(|inner| mend(inner, module, never));
        let Statement::Switch { selector, cases } = statement else { continue };
        // It miscompiles a switch that has only one body, as the optimizer makes for an early return.
        if let [only] = &mut cases[..]
            && module.is_constant(*selector)
        {
            let mut body = std::mem::take(&mut only.body);
            body.pop_if(|last| matches!(last, Statement::Break));
            *statement =
                Statement::Loop(Box::new(Loop { condition: Some(never), tests_last: true, body, ..Loop::default() }));
            continue;
        }
        // It wants each case to end in a jump, even where that cannot be reached.
        for case in
            cases.iter_mut().filter(|it| !matches!(it.body.last(), Some(Statement::Break | Statement::Return(_))))
        {
            case.body.push(Statement::Break);
        }
    }
}
