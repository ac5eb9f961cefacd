//! The type rules that are one row of patterns: the result's, if there is one, and then each operand's.

/// Makes a function from an opcode to its row. The rows are constants, and the function is a jump table.
macro_rules! signatures {
    ($(#[$doc:meta])* $name:ident($kind:ident) { $($($op:ident)+ => [$($pattern:expr),*],)+ }) => {
        $(#[$doc])*
        #[inline]
        pub fn $name(op: spirant_spirv::$kind) -> &'static [Pattern] {
            match op {
                $(any![$kind: $($op)+] => const { &[$($pattern),*] },)+
                _ => &[],
            }
        }
    };
}

mod core;
pub mod extended;
mod groups;
pub mod kernels;
mod rays;

use spirant_spirv::Op;

use super::pattern::Pattern;

/// The row of an opcode, which is empty if it has none.
#[inline]
pub fn of(op: Op) -> &'static [Pattern] {
    match core::row(op) {
        [] => [groups::row(op), rays::row(op), kernels::row(op)].into_iter().find(|row| !row.is_empty()).unwrap_or(&[]),
        row => row,
    }
}
