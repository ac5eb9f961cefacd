//! Tables of flags, from which both the parser and the usage of a personality work.

/// One row. `Value` says what follows the flag, and `Apply` is the type of its action.
pub struct Flag<Value, Apply> {
    /// Its spellings, with spaces between them.
    pub names: &'static str,
    pub value: Option<Value>,
    /// A flag without help is left out of the usage.
    pub help: Option<&'static str>,
    pub apply: Apply,
}

impl<Value, Apply> Flag<Value, Apply> {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.names.split(' ')
    }

    /// Its lines in the usage. `show` gives what follows the names.
    pub fn usage(&self, show: impl Fn(&Value) -> String) -> Option<String> {
        let value = self.value.as_ref().map(show).unwrap_or_default();
        Some(format!("  {}{value}\n        {}\n", self.names.replace(' ', " | "), self.help?.trim_start()))
    }
}

/// Makes a table of the caller's `Flag`. The head names the invocation and the arguments for the actions, which may
/// fail with `?`. Each row has its help as a comment, if any, then its names, what follows them, if anything, and its
/// action:
///
/// ```text
/// pub static OUTPUT = |to, from| {
///     /// where to write the module
///     "-o --output", " <file>" => to.output = Some(from.path()?);
/// }
/// ```
macro_rules! flags {
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    (pub static $table:ident = |$to:ident, $from:ident| {
        $($(#[doc = $help:literal])? $names:literal $(, $value:expr)? => $action:expr;)*
    }) => {
        #[allow(unused_variables, reason = "few actions need both")]
        pub static $table: &[Flag] = &[$(Flag {
            names: $names,
            value: flags!(@option $($value)?),
            help: flags!(@option $($help)?),
            apply: |$to, $from| {
                let () = $action;
                Ok(())
            },
        }),*];
    };
}
pub(super) use flags;
