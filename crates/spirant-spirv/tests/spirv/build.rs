//! The builder.

use spirant_spirv::build::{Builder, Id, NO_OPERANDS, TooLong};
use spirant_spirv::{Decoration, FunctionControl, Op, SelectionControl, Version};

use crate::{bare, text_of};

/// Checks the opcodes of the module that `write` makes.
#[track_caller]
fn check(write: impl FnOnce(&mut Builder), expected: &str) {
    let mut builder = Builder::new(Version::V1_0);
    write(&mut builder);
    let text = text_of(builder.finish(0).unwrap().words(), bare());
    let opcodes: Vec<_> = text.split_whitespace().filter_map(|word| word.strip_prefix("Op")).collect();
    assert_eq!(opcodes.join(" "), expected);
}

#[test]
fn types_and_decorations_are_written_once() {
    let write = |builder: &mut Builder| {
        for _ in 0..2 {
            let ty = builder.intern(Op::TypeStruct, Id::NONE, NO_OPERANDS);
            builder.decorate(ty, Decoration::Block, &[]);
        }
    };
    check(write, "Decorate TypeStruct");
}

#[test]
fn code_that_nothing_reaches_is_left_out() {
    let write = |builder: &mut Builder| {
        let (void, boolean) = (builder.void_type(), builder.intern(Op::TypeBool, Id::NONE, NO_OPERANDS));
        let (ty, yes) = (
            builder.intern(Op::TypeFunction, Id::NONE, &[void]),
            builder.intern(Op::ConstantTrue, boolean, NO_OPERANDS),
        );
        let [function, entry, arm, merge] = [(); 4].map(|()| builder.reserve());
        builder.begin_function(function, FunctionControl::None, ty);
        builder.begin_block(entry);
        builder.selection_merge(merge, SelectionControl::None);
        builder.branch_if(yes, arm, arm);
        builder.begin_block(arm);
        builder.terminate(Op::Return, &[]);
        builder.begin_block(merge);
        let lost = builder.emit(Op::LogicalNot, boolean, &[yes]);
        builder.decorate(lost, Decoration::RelaxedPrecision, &[]);
        builder.terminate(Op::Return, &[]);
        builder.end_function();
    };
    check(
        write,
        "TypeVoid TypeBool TypeFunction ConstantTrue \
         Function Label SelectionMerge BranchConditional Label Return Label Unreachable FunctionEnd",
    );
}

#[test]
fn an_instruction_that_cannot_be_encoded_is_an_error() {
    let mut builder = Builder::new(Version::V1_0);
    let member = builder.intern(Op::TypeBool, Id::NONE, NO_OPERANDS);
    builder.declare(Op::TypeStruct, Id::NONE, &vec![member; 1 << 16]);
    assert_eq!(builder.finish(0), Err(TooLong(Op::TypeStruct)));
}
