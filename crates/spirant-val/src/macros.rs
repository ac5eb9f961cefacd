//! The words in which rules are written.

/// Fails at an instruction. In the message, `%` and a number stand for an id, and later become its friendly name.
/// On a hot path an argument is copied, as in `{ id }`: a variable that a message borrows cannot stay in a register.
macro_rules! fail {
    ($at:expr, rule $rule:expr, $($message:tt)+) => {
        return Err($crate::error::Fault::new($at.offset(), Some($rule.into()), format_args!($($message)+)))
    };
    ($at:expr, $($message:tt)+) => {
        return Err($crate::error::Fault::new($at.offset(), None, format_args!($($message)+)))
    };
}

/// Fails unless a condition holds. The message may follow `rule "Name-01234",` where Vulkan numbers the rule.
macro_rules! ensure {
    ($at:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            fail!($at, $($message)+);
        }
    };
}

/// Like `ensure!`, for a rule that only Vulkan has.
macro_rules! vulkan {
    ($at:expr, $rule:expr, $condition:expr, $($message:tt)+) => {
        if $at.index.vulkan && !$condition {
            fail!($at, rule $rule, $($message)+);
        }
    };
}

/// A pattern for any of some constants of a type of the grammar, as in `any![Dim: Cube Rect]`.
macro_rules! any {
    ($kind:ident: $($name:ident)+) => { $(spirant_spirv::$kind::$name)|+ };
}

/// A pattern for any of some opcodes.
macro_rules! ops {
    ($($name:ident)+) => { any![Op: $($name)+] };
}

/// Whether a value is one of some constants, as in `is!(dim, Dim: Cube Rect)`.
macro_rules! is {
    ($value:expr, $kind:ident: $($name:ident)+) => { matches!($value, any![$kind: $($name)+]) };
}

/// Whether the module declares any of some capabilities, or one that implies it.
macro_rules! has {
    ($index:expr, $($name:ident)+) => { ($($index.features.has(spirant_spirv::Capability::$name))||+) };
}

/// A union of execution models, as in `stages![VERTEX GEOMETRY]`.
macro_rules! stages {
    ($($name:ident)+) => { $crate::index::Stages::empty()$(.union($crate::index::Stages::$name))+ };
}
