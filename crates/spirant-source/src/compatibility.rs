//! Where glslang is merely different from the specification, and people's builds may count on that.

/// Whose choices to follow where glslang departs from the specification without computing a wrong result.
///
/// Each method names one such quirk. What happens after an error, and whether the rules of the target environment are
/// enforced, are separate options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compatibility {
    /// Those of the specification.
    #[default]
    Specification,
    /// glslang's.
    Glslang,
}

macro_rules! glslang_quirks {
    ($($(#[$doc:meta])* $quirk:ident,)*) => {
        impl Compatibility {
            $(
                $(#[$doc])*
                #[inline]
                pub const fn $quirk(self) -> bool {
                    matches!(self, Self::Glslang)
                }
            )*
        }
    };
}

glslang_quirks! {
    /// `F()` gives a macro no argument, and not one empty argument.
    empty_call_has_no_argument,
    /// The name of a function-like macro at the end of a directive is an error, and takes the next line with it.
    open_call_takes_next_line,
    /// `__LINE__`, `__FILE__` and `__VERSION__` have values, but do not count as defined.
    hides_standard_macros,
    /// `##` takes all the leading words of an argument that came out of another macro.
    pastes_expanded_words,
    /// `int;` follows the end of the text, and may complete a last declaration.
    appends_declaration,
    /// An error in `#version` that can be corrected may be only a warning.
    forgives_version,
    /// Under Vulkan, desktop GLSL cannot redefine a built-in function.
    protects_built_in_functions,
    /// Locations are assigned without regard to those that are stated, and overlaps go unreported.
    ignores_stated_locations,
    /// Each stage of a program is given its bindings and locations on its own.
    numbers_stages_apart,
    /// Stages are compared by the names of their declarations, and never by their locations and bindings.
    matches_stages_by_name,
    /// Two names of one built-in input become two variables.
    repeats_built_in_inputs,
    /// A parameter that is passed by value gets the decorations of its memory qualifiers.
    decorates_value_parameters,
    /// Debug symbols may name a line, set by `#line`, that the embedded text lacks.
    names_missing_lines,
}
