//! How a message is declared, and how its wordings are filled in.

use std::fmt::{self, Write};

use crate::{Diagnostic, Extent, Name, Names, Reach, Severity};

/// Declares a catalogue: an enum with a variant for each message, and those variants in the module's scope.
///
/// A message has a severity, a name, typed fields, its wordings, and at least one example that provokes it.
///
/// - The severities are `error`, `warning` and `line`. The classic log prints a `line` bare.
/// - The family and the name make its [`Code`], which users rely on: a message keeps its name.
/// - `classic` is the original tool's wording and `ours` is ours; `both` serves where the original has no such
///   message. A message is hidden from the output for which it has no wording. The compiler checks that the wordings
///   use all the fields and no others.
/// - `covers` names the [`Reach`] of a message that is about more than the token that it is reported at.
/// - Each field is a [`Field`], which is spelt with the help of the type after `with`.
/// - `spirant`'s tests run the examples, and say how one is written. Examples are no part of the program.
///
/// ```
/// use spirant_source::{Message, Name, Names, Pos};
///
/// spirant_source::messages! {
///     pub enum Lookup in "glsl" with Names;
///
///     error UnknownName { name: Name }
///         classic "'{name}' : undeclared identifier "
///         ours "cannot find `{name}` in this scope"
///         example "int a = b;";
/// }
///
/// let mut names = Names::default();
/// let diagnostic = UnknownName { name: names.intern("tint") }.describe(Pos::NONE.into(), &names);
/// assert_eq!(diagnostic.message, "cannot find `tint` in this scope");
/// assert_eq!(diagnostic.code.to_string(), "glsl-unknown-name");
/// ```
///
/// ```compile_fail
/// spirant_source::messages! {
///     pub enum Lookup in "glsl" with spirant_source::Names;
///
///     error Misspelt { count: u32 } ours "{cuont} are too many" example "";
/// }
/// ```
#[macro_export]
macro_rules! messages {
    (@severity error) => { $crate::Severity::Error };
    (@severity warning) => { $crate::Severity::Warning };
    (@severity line) => { $crate::Severity::Note };
    (@reach) => { $crate::Reach::Token };
    (@reach $reach:ident) => { $crate::Reach::$reach };
    (
        $(#[$catalogue_doc:meta])*
        $visibility:vis enum $catalogue:ident $(<$lifetime:lifetime>)? in $family:literal with $tables:ty;
        $(
            $(#[$doc:meta])*
            $severity:ident $name:ident $({ $($field:ident: $ty:ty),+ $(,)? })?
                $(covers $reach:ident)?
                $(classic $classic:literal)?
                $(ours $ours:literal)?
                $(both $both:literal)?
                $(example $example:literal)+;
        )+
    ) => {
        $(#[$catalogue_doc])*
        #[derive(Clone, Copy)]
        $visibility enum $catalogue $(<$lifetime>)? {
            $($(#[$doc])* $name $({ $($field: $ty),+ })?,)+
        }

        $visibility use $catalogue::*;

        impl $(<$lifetime>)? $catalogue $(<$lifetime>)? {
            /// What provokes each message.
            pub const EXAMPLES: &'static [$crate::Examples] = &[$($crate::Examples {
                code: $crate::Code::new($family, stringify!($name)),
                has_classic: !concat!($($classic)? $($both)?).is_empty(),
                has_ours: !concat!($($ours)? $($both)?).is_empty(),
                sources: &[$($example),+],
            }),+];
        }

        impl $(<$lifetime>)? $crate::Message<$tables> for $catalogue $(<$lifetime>)? {
            #[cold]
            #[inline(never)]
            fn describe(&self, at: $crate::Extent, tables: &$tables) -> $crate::Diagnostic {
                match self {
                    $(Self::$name $({ $($field),+ })? => {
                        const TEMPLATE: &$crate::Template = &$crate::Template {
                            code: $crate::Code::new($family, stringify!($name)),
                            severity: $crate::messages!(@severity $severity),
                            reach: $crate::messages!(@reach $($reach)?),
                            fields: concat!($($(stringify!($field), " "),+)?),
                            classic: concat!($($classic)? $($both)?),
                            ours: concat!($($ours)? $($both)?),
                        };
                        TEMPLATE.fill(at, &[$($($field),+)?], tables)
                    })+
                }
            }
        }

        // This is never called. It has the compiler match the wordings with the fields.
        const _: fn() = || {
            $(_ = format_args!(concat!($($classic,)? $($ours,)? $($both)?) $($(, $field = 0)+)?);)+
        };
    };
}

/// A variant of a catalogue that [`messages!`] declares.
pub trait Message<Tables = Names> {
    /// Fills in both wordings.
    fn describe(&self, at: Extent, tables: &Tables) -> Diagnostic;
}

/// The stable name of a message. It displays like `glsl-unknown-name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    family: &'static str,
    name: &'static str,
}

impl Code {
    #[doc(hidden)]
    pub const fn new(family: &'static str, name: &'static str) -> Self {
        Self { family, name }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.family)?;
        for letter in self.name.chars() {
            if letter.is_ascii_uppercase() {
                formatter.write_char('-')?;
            }
            formatter.write_char(letter.to_ascii_lowercase())?;
        }
        Ok(())
    }
}

/// Which wordings a message has, and the sources that provoke it.
#[derive(Clone, Copy, Debug)]
pub struct Examples {
    pub code: Code,
    pub has_classic: bool,
    pub has_ours: bool,
    pub sources: &'static [&'static str],
}

/// What the program keeps of a message. Wordings are data, since code to format each would be several times as large.
#[doc(hidden)]
pub struct Template {
    pub code: Code,
    pub severity: Severity,
    pub reach: Reach,
    /// Their names, each with a space after it.
    pub fields: &'static str,
    pub classic: &'static str,
    pub ours: &'static str,
}

impl Template {
    #[cold]
    #[inline(never)]
    pub fn fill<Tables>(&self, at: Extent, fields: &[&dyn Field<Tables>], tables: &Tables) -> Diagnostic {
        let worded = |wording, voice| self.word(wording, &|index, text| fields[index].spell(text, voice, tables));
        Diagnostic {
            code: self.code,
            severity: self.severity,
            at: at.at,
            focus: if at.reach == Reach::Token { at.at.reaching(self.reach) } else { at },
            message: worded(self.ours, Voice::Ours),
            classic: worded(self.classic, Voice::Classic),
            labels: Vec::new(),
            notes: Vec::new(),
            suggestions: Vec::new(),
        }
    }

    /// A wording has the syntax of `format!`, with nothing but names between the braces.
    fn word(&self, mut wording: &str, spell: &dyn Fn(usize, &mut String)) -> String {
        let mut text = String::with_capacity(2 * wording.len());
        while let Some(brace) = wording.bytes().position(|byte| matches!(byte, b'{' | b'}')) {
            let (before, rest) = wording.split_at(brace);
            text.push_str(before);
            if rest.starts_with("{{") || rest.starts_with("}}") {
                text.push_str(&rest[..1]);
                wording = &rest[2..];
                continue;
            }
            let (name, after) = rest[1..].split_once('}').unwrap_or_default();
            let index = self.fields.as_bytes().split(|&byte| byte == b' ').position(|field| field == name.as_bytes());
            spell(index.expect("a wording names fields and gives them no format"), &mut text);
            wording = after;
        }
        text + wording
    }
}

/// Whose wording is being filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Classic,
    Ours,
}

/// What a message can hold. It is spelt only when the message is reported, with the help of `Tables`.
pub trait Field<Tables> {
    fn spell(&self, text: &mut String, voice: Voice, tables: &Tables);
}

macro_rules! displayed_fields {
    ($($ty:ty),*) => {
        $(impl<Tables> Field<Tables> for $ty {
            fn spell(&self, text: &mut String, _: Voice, _: &Tables) {
                _ = write!(text, "{self}");
            }
        })*
    };
}

displayed_fields!(&str, &dyn fmt::Display, char, u8, u16, u32, u64, usize, i32, i64);

impl<Tables: AsRef<Names>> Field<Tables> for Name {
    fn spell(&self, text: &mut String, _: Voice, tables: &Tables) {
        text.push_str(&tables.as_ref()[*self]);
    }
}

impl AsRef<Names> for Names {
    fn as_ref(&self) -> &Names {
        self
    }
}

/// A field whose callers have words in several forms.
#[derive(Clone, Copy, Debug)]
pub enum Text<'a> {
    Plain(&'a str),
    Name(Name),
    /// What the two wordings put differently.
    Worded {
        classic: &'a str,
        ours: &'a str,
    },
}

impl<Tables: AsRef<Names>> Field<Tables> for Text<'_> {
    fn spell(&self, text: &mut String, voice: Voice, tables: &Tables) {
        text.push_str(match (*self, voice) {
            (Self::Plain(plain), _) => plain,
            (Self::Name(name), _) => &tables.as_ref()[name],
            (Self::Worded { classic, .. }, Voice::Classic) => classic,
            (Self::Worded { ours, .. }, Voice::Ours) => ours,
        });
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(plain: &'a str) -> Self {
        Self::Plain(plain)
    }
}

impl From<Name> for Text<'_> {
    fn from(name: Name) -> Self {
        Self::Name(name)
    }
}
