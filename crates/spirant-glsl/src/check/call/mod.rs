//! Calls of the user's functions and of built-in ones.

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::Checker;

impl Checker {
    /// `name(arguments)`. `at` is the closing parenthesis and `name_at` the name.
    pub fn call(&mut self, at: Pos, _name_at: Pos, _name: Name, _arguments: &mut [NodeId]) -> NodeId {
        self.placeholder(at)
    }

    pub fn is_builtin_function(&self, _name: Name) -> bool {
        false
    }

    pub fn has_builtin_overload(&self, _name: Name, _parameters: &[Type]) -> bool {
        false
    }
}
