//! GLSL switches only on 32-bit integers.

use spirant_ir::view::Switch;
use spirant_ir::{Build, Builder, Draft, Id, Module};
use spirant_spirv::Op;

use crate::legalize::Code;

/// Has each other switch choose by the number of its case.
pub fn select_by_words(module: &mut Module) {
    if !module.has_any(|op| op == Op::Switch) {
        return;
    }
    module.edit_functions(|module, function| {
        let mut code = Code(Builder::new(module, function));
        for position in 0..code.function.blocks.len() {
            let end = code.function.blocks[position].end;
            if let Some(Switch { selector, default, cases }) = code.module.get(end)
                && code.module.width(code.type_of(selector)) != 32
            {
                let cases: Vec<(u64, Id)> = cases.iter().collect();
                code.enter(position);
                let none = code.module.uint(0);
                let number = cases.iter().zip(1..).fold(none, |otherwise, (&(bits, _), number)| {
                    let is_taken = code.compare_to(Op::IEqual, selector, bits);
                    let number = code.module.uint(number);
                    code.select(is_taken, number, otherwise)
                });
                code.module
                    .rewrite(end, Draft::switch(number, default, 32, (1..).zip(cases.iter().map(|case| case.1))));
            }
        }
        true
    });
}
