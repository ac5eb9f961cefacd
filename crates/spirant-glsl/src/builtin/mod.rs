//! What the language provides: its built-in functions and variables, as data.

pub(crate) mod function;
pub(crate) mod variable;
