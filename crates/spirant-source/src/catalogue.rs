//! Kinds of problems, each worded twice: as the original tool has it, and as we do.

use std::fmt::Write;

use crate::{Diagnostic, Name, Names, Pos, Severity};

/// Declares [`Problem`]s: a kind, a name, the original tool's wording and ours.
///
/// `{0}` to `{9}` stand for [`Argument`]s. An empty wording hides the entry from that kind of output. The kinds are
/// `error`, `warning` and `line`; the classic log prints a `line` bare, without severity or place.
///
/// ```
/// spirant_source::catalogue! {
///     error UNDECLARED: "'{0}' : undeclared identifier ", "cannot find `{0}` in this scope";
/// }
/// let names = spirant_source::Names::default();
/// let diagnostic = UNDECLARED.describe(spirant_source::Pos::NONE, &["tint".into()], &names);
/// assert_eq!(diagnostic.message, "cannot find `tint` in this scope");
/// ```
#[macro_export]
macro_rules! catalogue {
    (@severity error) => { $crate::Severity::Error };
    (@severity warning) => { $crate::Severity::Warning };
    (@severity line) => { $crate::Severity::Note };
    ($($(#[$doc:meta])* $kind:ident $name:ident: $classic:expr, $ours:expr;)*) => {
        $(
            $(#[$doc])*
            pub const $name: &$crate::Problem =
                &$crate::Problem { severity: $crate::catalogue!(@severity $kind), classic: $classic, ours: $ours };
        )*
    };
}

/// One entry of a [`catalogue!`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub classic: &'static str,
    pub ours: &'static str,
}

impl Problem {
    /// Fills in both wordings.
    #[cold]
    pub fn describe(&self, at: Pos, arguments: &[Argument], names: &Names) -> Diagnostic {
        Diagnostic {
            severity: self.severity,
            at,
            focus: at,
            message: fill(self.ours, arguments, names, false),
            classic: fill(self.classic, arguments, names, true),
            labels: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The same problem as a mere warning.
    pub const fn as_warning(&self) -> Self {
        Self { severity: Severity::Warning, ..*self }
    }
}

fn fill(mut wording: &str, arguments: &[Argument], names: &Names, is_classic: bool) -> String {
    let mut text = String::new();
    while let Some(brace) = wording.find('{') {
        text.push_str(&wording[..brace]);
        wording = &wording[brace + 1..];
        let [digit @ b'0'..=b'9', b'}', ..] = wording.as_bytes() else {
            text.push('{');
            continue;
        };
        match arguments.get(usize::from(digit - b'0')) {
            Some(Argument::Text(argument)) => text.push_str(argument),
            Some(Argument::Name(name)) => text.push_str(&names[*name]),
            Some(Argument::Number(number)) => _ = write!(text, "{number}"),
            Some(Argument::Spelt { classic, ours }) => text.push_str(if is_classic { classic } else { ours }),
            None => {}
        }
        wording = &wording[2..];
    }
    text + wording
}

/// What a [`Problem`]'s wording is filled with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    // With a `String` here too, the optimized code that drops an argument tests unused bytes, which valgrind reports.
    Text(std::sync::Arc<str>),
    Name(Name),
    Number(i128),
    /// Something that the two wordings spell differently, such as a type.
    Spelt {
        classic: String,
        ours: String,
    },
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Name> for Argument {
    fn from(name: Name) -> Self {
        Self::Name(name)
    }
}

macro_rules! number_arguments {
    ($($integer:ty),*) => {
        $(impl From<$integer> for Argument {
            fn from(number: $integer) -> Self {
                Self::Number(number as i128)
            }
        })*
    };
}

number_arguments!(u8, u16, i32, u32, i64, u64, usize);
